//! Getters and setters for the many properties that are a plain field in C.

/// Declares a getter and a checked setter for each `name, set_name: Type, rule;`.
///
/// Its raw handle needs the same two, and `wake`. C's setters for these wake the bodies
/// concerned and store the value, no more.
macro_rules! properties {
    ($(
        $(#[doc = $doc:literal])+
        $([$c_get:literal, $c_set:literal])?
        $get:ident, $set:ident: $type:ident $(, $rule:ident)?;
    )*) => {$(
        $crate::property::properties!(@$type [$($doc)+] [$($c_get $c_set)?] $get $set $($rule)?);
    )*};

    (@f64 [$($doc:literal)+] [$($c_get:literal $c_set:literal)?] $get:ident $set:ident $rule:ident) => {
        $(#[doc = $doc])+
        $(#[doc(alias = $c_get)])?
        #[inline]
        #[must_use]
        pub fn $get(&self) -> f64 {
            self.raw.$get()
        }

        #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), "), and wakes the bodies concerned.")]
        ///
        /// # Panics
        ///
        #[doc = concat!("Unless the value is ", $crate::check::describe!($rule), ".")]
        $(#[doc(alias = $c_set)])?
        #[inline]
        #[track_caller]
        pub fn $set(&mut self, $get: f64) {
            let checked = self.subject().number(stringify!($get), $get, $crate::check::Rule::$rule);
            let value = $crate::check::OrPanic::or_panic(checked);
            self.raw.wake();
            self.raw.$set(value);
        }
    };

    (@Vect [$($doc:literal)+] [$($c_get:literal $c_set:literal)?] $get:ident $set:ident) => {
        $(#[doc = $doc])+
        $(#[doc(alias = $c_get)])?
        #[inline]
        #[must_use]
        pub fn $get(&self) -> $crate::Vect {
            self.raw.$get()
        }

        #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), "), and wakes the bodies concerned.")]
        ///
        /// # Panics
        ///
        /// Unless the value is finite.
        $(#[doc(alias = $c_set)])?
        #[inline]
        #[track_caller]
        pub fn $set(&mut self, $get: impl Into<$crate::Vect>) {
            let value = $crate::check::OrPanic::or_panic(self.subject().vect(stringify!($get), $get));
            self.raw.wake();
            self.raw.$set(value);
        }
    };
}

/// Declares `id`, `user_data`, `set_user_data` and `is_attached` for a view.
macro_rules! identity {
    ($id:ty, $get:literal, $set:literal, $contains:literal) => {
        /// Its id in its space.
        #[inline]
        #[must_use]
        pub fn id(&self) -> $id {
            self.raw.id()
        }

        /// A number of yours, such as an entity's. Zero by default.
        #[doc(alias = $get)]
        #[inline]
        #[must_use]
        pub fn user_data(&self) -> u64 {
            self.raw.user_data()
        }

        /// Sets [`user_data`](Self::user_data). It wakes nothing.
        #[doc(alias = $set)]
        #[inline]
        pub fn set_user_data(&mut self, user_data: u64) {
            self.raw.set_user_data(user_data);
        }

        /// Whether it takes part in the simulation. See [`Space::detach`](crate::Space::detach).
        #[doc(alias = $contains)]
        #[must_use]
        pub fn is_attached(&self) -> bool {
            self.raw.is_attached()
        }

        pub(crate) fn subject(&self) -> $crate::Subject {
            self.id().into()
        }
    };
}

/// Declares builder methods that store their argument in the field of the same name.
macro_rules! builders {
    ($($(#[$meta:meta])* $name:ident: $type:ident),* $(,)?) => {$(
        $crate::property::builders!(@$name $type $(#[$meta])*);
    )*};

    (@$name:ident Vect $(#[$meta:meta])*) => {
        $(#[$meta])*
        #[doc = concat!("Sets [`", stringify!($name), "`](#structfield.", stringify!($name), ").")]
        #[must_use]
        pub fn $name(mut self, $name: impl Into<$crate::Vect>) -> Self {
            self.$name = $name.into();
            self
        }
    };

    (@$name:ident $type:ident $(#[$meta:meta])*) => {
        $(#[$meta])*
        #[doc = concat!("Sets [`", stringify!($name), "`](#structfield.", stringify!($name), ").")]
        #[must_use]
        pub const fn $name(mut self, $name: $type) -> Self {
            self.$name = $name;
            self
        }
    };
}

pub(crate) use {builders, identity, properties};
