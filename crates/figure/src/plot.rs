//! The chart of one queue over the whole run.

use headroom_engine::{
    Run, Trial,
    forecasts::{Forecasts, Inspection},
    protocol::SECOND,
};
use headroom_flow::Time;
use headroom_scene::{
    chart::{Chart, Subject, curve, queue_chart},
    forecast_words,
};
use headroom_text::{Lang, tr};

/// A figure with no end shows its run in pages of this length, and keeps the last three.
const PAGE: u64 = 20 * 60 * SECOND;

/// The stretch of the run that a chart shows. It leaves room for the last forecast to come true.
pub(crate) fn stretch(run: &Run, until: Option<Time>) -> [Time; 2] {
    let settings = &run.simulation().document().settings;
    let ahead = settings.predict_interval.nanos() * u64::from(settings.predict_enabled);
    match until {
        Some(until) => [Time::ZERO, until + 3 * ahead],
        None => {
            let end = (run.now() + ahead).next_multiple(PAGE);
            [end - 3 * PAGE, end]
        }
    }
}

/// Looks for the connection that fills first, or else for the one that ends up longest.
pub(crate) struct Search {
    trial: Trial,
    until: Time,
}

impl Search {
    pub fn new(run: &Run, until: Option<Time>) -> Self {
        Self {
            trial: run.fork(),
            until: stretch(run, until)[1],
        }
    }

    /// None until it knows. The flow must have a connection.
    pub fn advance(&mut self, mut budget: u64) -> Option<usize> {
        self.trial.advance(self.until, &mut budget);
        let simulation = &self.trial.simulation;
        let first = self.trial.history.fills().first().map(|it| it.connection);
        let connections = 0..simulation.document().connections.len();
        let longest = connections.max_by_key(|&at| simulation.connection(at, None).queued.count);
        first.or(longest.filter(|_| budget > 0))
    }
}

pub(crate) struct Plot {
    pub connection: usize,
    /// The last that was whole.
    inspection: Option<Inspection>,
    /// Its ghost is the curve of the flow that the figure began with.
    subject: Subject,
    is_changed: bool,
}

impl Plot {
    pub fn new(connection: usize, name: String) -> Self {
        Self {
            connection,
            inspection: None,
            subject: Subject {
                name,
                keeps_threshold: true,
                ..Subject::default()
            },
            is_changed: false,
        }
    }

    /// Says whether the whole curve is known.
    pub fn follow(
        &mut self,
        (run, forecasts): (&Run, &mut Forecasts),
        until: Option<Time>,
        is_changed: bool,
        budget: u64,
    ) -> bool {
        let stretch = Some(stretch(run, until));
        let inspection = forecasts.inspect(run, self.connection, stretch, Some(budget));
        if inspection.unfinished {
            return false;
        }
        if !is_changed {
            self.subject.ghost = curve(&inspection);
        }
        (self.inspection, self.is_changed) = (Some(inspection), is_changed);
        true
    }

    pub fn chart(&self, lang: Lang) -> Option<Chart> {
        let it = self.inspection.as_ref()?;
        let mut subject = self.subject.clone();
        if !self.is_changed {
            subject.ghost = Default::default();
        }
        Some(queue_chart(lang, it, &subject, it.tighter_measure()))
    }

    /// The score against its threshold, and what is predicted. It is empty while prediction is off.
    pub fn verdict(&self, lang: Lang, run: &Run) -> Vec<String> {
        let predicts = run.simulation().document().settings.predict_enabled;
        let Some(it) = self.inspection.as_ref().filter(|_| predicts) else {
            return Vec::new();
        };
        let (measure, forecast) = (it.tighter_measure(), &it.explanation.forecast);
        let check = it.explanation.workings[measure].checks.first();
        let heading = match check {
            Some(check) if check.passes() => {
                let check = forecast_words::check(lang, check);
                tr!(lang, "figure-score-passes", check = check)
            }
            // Its reason, below, has the score.
            Some(_) => lang.text("figure-score-fails"),
            None => lang.text("figure-no-score"),
        };
        let mut lines = vec![heading];
        lines.extend(forecast_words::tooltip_lines(
            lang, forecast, measure, false,
        ));
        lines
    }
}
