//! What the page asks of its on-demand module, and the answers. Documents travel as JSON.

use headroom_flow::{Document, Id, Index, Time, file};
use headroom_sim::{History, SECOND, Simulation};
use headroom_text::Lang;
use headroom_workload::{Measured, calibrate, reply::Reply};
use serde::{Deserialize, Serialize};

use crate::{Detail, File, ReadError, Report, changes, export, read};

/// Enough for five minutes of all but a flood, which shows its rates much sooner.
const COMPARISON_EVENTS: u64 = 5_000_000;

/// `baseline` is the flow as it was in NiFi.
#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    Read,
    /// Adds a status reply or a `nifi.properties` to a flow.
    Add {
        document: String,
        baseline: String,
    },
    Export {
        document: String,
        baseline: String,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    Flow {
        document: String,
        report: Report,
    },
    /// The file adds to a flow. Send it again with [`Task::Add`].
    Addition,
    History,
    /// A status reply also gives a comparison.
    Added {
        document: String,
        baseline: String,
        comparison: Option<Comparison>,
    },
    Exported {
        definition: String,
        omissions: Vec<String>,
        changes: Vec<String>,
    },
    /// A sentence.
    Refused(String),
}

/// What a status reply gave, beside what the simulation makes of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub matched: usize,
    pub unmatched: Vec<Id>,
    pub extra_entries: Vec<String>,
    pub capped: Vec<Id>,
    /// Settings changed here since the import, which the real flow may not have.
    pub own_changes: usize,
    /// The five minutes before the reply as measured, and the five after it as simulated.
    pub rows: Vec<[Measured; 2]>,
}

impl Task {
    /// `bytes` are those of the file that the task is about, if there is one.
    pub fn perform(&self, bytes: &[u8], lang: Lang) -> Answer {
        self.attempt(bytes, lang)
            .unwrap_or_else(|error| Answer::Refused(error.message(lang)))
    }

    fn attempt(&self, bytes: &[u8], lang: Lang) -> Result<Answer, ReadError> {
        let parse = |json: &str| file::read(json).map_err(ReadError::Scenario);
        Ok(match self {
            Self::Read => match read(bytes)? {
                File::Flow(imported) => Answer::Flow {
                    document: file::compact(&imported.document),
                    report: imported.report,
                },
                File::Status(_) | File::Properties(_) => Answer::Addition,
                File::History | File::Detail(Detail::Connection(_)) => Answer::History,
                File::Detail(_) | File::Capture(_) => return Err(ReadError::DetailAlone),
            },
            Self::Add { document, baseline } => {
                let (mut document, mut baseline) = (parse(document)?, parse(baseline)?);
                let comparison = match read(bytes)? {
                    File::Status(reply) => Some(add_status(&mut document, &mut baseline, &reply)?),
                    File::Properties(properties) => {
                        if let Err(errors) = properties
                            .apply(&mut document, &[])
                            .and_then(|()| properties.apply(&mut baseline, &[]))
                        {
                            return Ok(Answer::Refused(
                                errors
                                    .iter()
                                    .map(|it| it.message(lang))
                                    .collect::<Vec<_>>()
                                    .join(" "),
                            ));
                        }
                        None
                    }
                    _ => return Err(ReadError::NotAStatus),
                };
                Answer::Added {
                    document: file::compact(&document),
                    baseline: file::compact(&baseline),
                    comparison,
                }
            }
            Self::Export { document, baseline } => {
                let document = parse(document)?;
                let exported = export(&document);
                Answer::Exported {
                    definition: exported.json,
                    omissions: exported
                        .omissions
                        .iter()
                        .map(|it| it.message(lang))
                        .collect(),
                    changes: changes(&parse(baseline)?, &document)
                        .iter()
                        .map(|it| it.message(lang))
                        .collect(),
                }
            }
        })
    }
}

fn add_status(
    document: &mut Document,
    baseline: &mut Document,
    reply: &Reply,
) -> Result<Comparison, ReadError> {
    let it = calibrate(document, reply)?;
    if let Ok(calibrated) = calibrate(baseline, reply) {
        *baseline = calibrated.document;
    }
    *document = it.document;
    Ok(Comparison {
        matched: it.matched,
        unmatched: it.unmatched,
        extra_entries: it.extra_entries,
        capped: it.capped,
        own_changes: changes(baseline, document).len(),
        rows: beside_simulated(document, it.measured),
    })
}

fn beside_simulated(document: &Document, measured: Vec<Measured>) -> Vec<[Measured; 2]> {
    let index = Index::new(document);
    let mut simulation = Simulation::new(document);
    simulation.advance(
        Time::from_secs(300),
        COMPARISON_EVENTS,
        &mut History::default(),
    );
    let seconds = simulation.now().nanos().max(1) as f64 / SECOND as f64;
    let pair = |measured: Measured| {
        let status = simulation.connection(index.connections[&measured.connection], None);
        let simulated = Measured {
            connection: measured.connection.clone(),
            input: status.total.input.count as f64 / seconds,
            output: status.total.output.count as f64 / seconds,
            queued: status.queued.count,
        };
        [measured, simulated]
    };
    measured.into_iter().map(pair).collect()
}
