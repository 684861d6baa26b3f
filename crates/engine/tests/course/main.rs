//! Replays the lessons in `public/lessons`. Each figure asserted is one that a lesson's text states.

mod assignments;
mod attempts;
mod editions;
mod files;
mod goals;
mod jams;
mod prediction;
mod queues;
mod support;
mod tuning;
