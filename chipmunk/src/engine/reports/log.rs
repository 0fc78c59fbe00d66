//! A list of events, of which readers see those of the last step or frame.

pub struct EventLog<T> {
    pub list: Vec<T>,
    /// How many are on show. The rest came about since, and wait for the next step.
    pub published: usize,
    /// Those of the frame's earlier steps.
    earlier: Vec<T>,
}

impl<T> Default for EventLog<T> {
    fn default() -> Self {
        Self { list: Vec::new(), published: 0, earlier: Vec::new() }
    }
}

/// What happens to all logs at once.
#[derive(Clone, Copy)]
pub enum Turn {
    Publish,
    /// With `keep`, they are shown again at the end of the frame.
    Withdraw {
        keep: bool,
    },
    BeginFrame,
    EndFrame,
}

impl<T: Clone> EventLog<T> {
    #[inline(always)]
    pub(super) fn turn(&mut self, turn: Turn) {
        match turn {
            Turn::Publish => self.published = self.list.len(),
            Turn::Withdraw { .. } if self.published == 0 => {}
            Turn::Withdraw { keep } => self.withdraw(keep),
            Turn::BeginFrame => self.earlier.clear(),
            Turn::EndFrame => {
                self.published += self.earlier.len();
                self.list.splice(..0, self.earlier.drain(..));
            }
        }
    }

    fn withdraw(&mut self, keep: bool) {
        let shown = self.list.drain(..std::mem::take(&mut self.published));
        if keep {
            self.earlier.extend(shown);
        }
    }

    pub fn capture(&self) -> (Vec<T>, u32) {
        (self.list.clone(), self.published as u32)
    }

    pub fn restore(&mut self, list: &[T], published: u32) {
        list.clone_into(&mut self.list);
        self.published = published as usize;
    }
}
