//! What follows from a change of a space's settings, the switch for corrections among them.

use crate::data::SpaceDef;
use crate::engine::memory::WorldPtr;

impl WorldPtr {
    /// Stores settings that have been checked, all but the broad phase.
    pub fn change_settings(self, def: &SpaceDef) {
        let old = self.settings();
        assert!(def.corrections == old.corrections || !self.is_locked());
        self.store_settings(def);
        if def.corrections != old.corrections {
            self.measure_rounded_shapes();
        }
        if def.corrections && !old.corrections {
            self.trees().rebuild();
        }
        let felt = |it: &SpaceDef| {
            let at_rest = (it.idle_speed_threshold, it.sleep_time_threshold);
            (it.gravity, it.collision_slop, it.collision_bias, it.corrections, at_rest)
        };
        if felt(def) != felt(&old) {
            self.disturb_all();
        }
    }
}
