//! Real processors with real systems behind them, against recordings of a running NiFi.

mod diagnosis;
mod flow_control;
mod limits;
mod recording;
