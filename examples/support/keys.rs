//! The keys that the programs use, whether a window reports them or a web page.

macro_rules! keys {
    ($($key:ident)*) => {
        /// A key of the keyboard.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(missing_docs, reason = "each has the name that is printed on it")]
        pub enum Key {
            $($key),*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            #[cfg(not(target_family = "wasm"))]
            pub(crate) fn from_minifb(key: minifb::Key) -> Option<Self> {
                match key {
                    $(minifb::Key::$key => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    Left Right Up Down Space Enter Comma Period Slash Tab Backspace Delete
    Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
}

/// What the player holds down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Keys {
    /// -1 for left, +1 for right, and 0 for both or neither.
    pub x: f64,
    /// The space bar.
    pub float: bool,
}

impl From<&[Key]> for Keys {
    fn from(held: &[Key]) -> Self {
        let [left, right, float] = [Key::Left, Key::Right, Key::Space].map(|k| held.contains(&k));
        Self { x: f64::from(right) - f64::from(left), float }
    }
}
