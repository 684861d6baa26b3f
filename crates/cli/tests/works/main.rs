//! Real processors with real systems behind them, against recordings of a running NiFi.

mod limits;
mod recording;
