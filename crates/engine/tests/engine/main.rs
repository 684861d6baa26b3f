mod bundled;
mod flows;
mod forecasts;
mod frames;
mod names;
mod seeking;
mod support;
mod whatif;
