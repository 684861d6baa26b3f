//! What the page asks of its on-demand module, and the answers. Documents travel as JSON.

use headroom_flow::file;
use headroom_text::Lang;
use headroom_workload::{Comparison, calibrate, compare};
use serde::{Deserialize, Serialize};

use crate::{Detail, File, ReadError, Report, changes, export, read};

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    Read,
    /// Adds a status reply or a `nifi.properties` to a flow as it is in NiFi.
    Add(String),
    /// Runs a flow beside its newest measurement.
    Compare(String),
    Export {
        document: String,
        in_nifi: String,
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
    Added(String),
    Compared(Comparison),
    Exported {
        definition: String,
        omissions: Vec<String>,
        changes: Vec<String>,
    },
    /// A sentence.
    Refused(String),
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
            Self::Add(flow) => {
                let mut flow = parse(flow)?;
                match read(bytes)? {
                    File::Status(reply) => flow = calibrate(&flow, &reply.into())?,
                    File::Properties(properties) => {
                        if let Err(errors) = properties.apply(&mut flow, &[]) {
                            let errors = Vec::from_iter(errors.iter().map(|it| it.message(lang)));
                            return Ok(Answer::Refused(errors.join(" ")));
                        }
                    }
                    _ => return Err(ReadError::NotAStatus),
                }
                Answer::Added(file::compact(&flow))
            }
            Self::Compare(flow) => Answer::Compared(compare(&parse(flow)?)),
            Self::Export { document, in_nifi } => {
                let document = parse(document)?;
                let exported = export(&document);
                Answer::Exported {
                    definition: exported.json,
                    omissions: exported
                        .omissions
                        .iter()
                        .map(|it| it.message(lang))
                        .collect(),
                    changes: changes(&parse(in_nifi)?, &document, lang),
                }
            }
        })
    }
}
