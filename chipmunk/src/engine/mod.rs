pub(crate) mod pure;
