//! The public API, as a user calls it: a module for each topic, in one binary so that it links once.

mod blog;
mod callbacks;
mod cast;
mod copying;
mod crowds;
mod damping;
mod fitness;
mod fixtures;
mod forces;
mod geometry;
mod guard;
mod helpers;
mod math;
mod objects;
mod one_way;
mod queries;
mod refusals;
mod reports;
mod scale;
mod seams;
mod sizes;
mod sleep;
mod soundness;
mod spawning;
mod teleporting;
mod transfer;
