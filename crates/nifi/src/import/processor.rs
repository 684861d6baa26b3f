//! A processor's type, schedule, retry and relationships.

use std::sync::Arc;

use headroom_flow::{
    Cron, CronDialect, Execution, Format, Id, Period, Processor, Retry, Schedule, Strategy,
    fields::Name, types::InputRule,
};
use headroom_workload::assume::Lineage;

use super::{Importer, Remark, Scope, simple_name};
use crate::{ReadError, read::Node};

const NIFI: &str = "org.apache.nifi";
/// Stands in for the schedule of a source, or for any CRON, whose parameter has no value.
const UNRESOLVED: Period = Period::from_secs(60);

impl<'a> Importer<'a> {
    pub(super) fn processor(
        &mut self,
        node: &'a Node,
        at: usize,
        scope: &Scope<'a, '_>,
    ) -> Result<(), ReadError> {
        let id = self.document.components[at].id.clone();
        let class = node
            .text("type|class")
            .ok_or_else(|| self.refusal(node, "type", headroom_flow::ValueError::Empty))?;
        let mut processor = Processor::new(simple_name(class));
        let bundle = |key| node.get("bundle").and_then(|it| it.text(key));
        processor.version = bundle("version").unwrap_or_default().into();
        if let (Some(group), Some(artifact)) = (bundle("group"), bundle("artifact")) {
            processor.bundle = format!("{group} - {artifact}");
            if group == NIFI && !processor.version.is_empty() {
                *self.versions.entry(processor.version.clone()).or_default() += 1;
            }
        }
        if !processor.spec().is_known() {
            self.report
                .note(Remark::UnknownType, &id, &processor.type_name);
        }

        // Another maker's bundle has versions of its own, and 2.x has no XML.
        let xml = matches!(self.report.format, Format::Template | Format::FlowXml);
        let first_generation =
            xml || (bundle("group") == Some(NIFI) && processor.version.starts_with(['0', '1']));
        let stock = class.starts_with(NIFI)
            && !class.contains(".tests.")
            && !class.contains(".minifi.")
            && !processor.spec().relationships_vary;
        self.hints.lineages.insert(
            at,
            Lineage {
                first_generation,
                // A template lists them all. Before bundles came, some types had fewer.
                has_stock_relationships: stock
                    && !processor.version.is_empty()
                    && node.get("relationships").is_none(),
            },
        );

        processor.schedule = self.schedule(node, &id, &processor, first_generation, scope)?;
        let names = |names| node.all(names).map(|it| it.value.to_string());
        let listed = |flag| {
            node.all("relationships")
                .filter(move |it| it.flag(flag))
                .map(|it| it.verbatim("name").to_string())
        };
        processor.relationships = node
            .all("relationships")
            .map(|it| it.verbatim("name").into())
            .collect();
        processor.auto_terminated = names("autoTerminatedRelationships|autoTerminatedRelationship")
            .chain(listed("autoTerminate"))
            .collect();
        let usual = Retry::default();
        processor.retry = Retry {
            relationships: names("retriedRelationships|retriedRelationship")
                .chain(listed("retry"))
                .collect(),
            attempts: self.count(node, "retryCount")?.unwrap_or(usual.attempts),
            backoff: self
                .parsed(node, "backoffMechanism")?
                .unwrap_or(usual.backoff),
            max_backoff: self
                .period(
                    node,
                    ("maxBackoffPeriod", Name::MaxBackoffPeriod),
                    &id,
                    scope,
                )?
                .unwrap_or(usual.max_backoff),
        };
        self.properties(node, at, &mut processor, first_generation, scope);
        processor.workload.joins_messages |= super::services::joins_messages(node, &processor);
        self.attach_services(node, &id, &mut processor, scope);
        Arc::make_mut(&mut self.document.components[at]).processor = Some(processor);
        Ok(())
    }

    fn schedule(
        &mut self,
        node: &Node,
        id: &Id,
        processor: &Processor,
        first_generation: bool,
        scope: &Scope<'a, '_>,
    ) -> Result<Schedule, ReadError> {
        let usual = &processor.schedule;
        let nanos = self
            .count(node, "runDurationNanos")?
            .map(Period::from_nanos);
        let run_duration = self
            .count(node, "runDurationMillis")?
            .map(Period::from_millis)
            .or(nanos);
        let mut schedule = Schedule {
            concurrent_tasks: self.tasks(node)?,
            run_duration: run_duration.unwrap_or_default().min(Period::from_secs(2)),
            execution: self
                .parsed(node, "executionNode")?
                .unwrap_or(usual.execution),
            penalty_duration: self
                .period(
                    node,
                    ("penaltyDuration|penalizationPeriod", Name::PenaltyDuration),
                    id,
                    scope,
                )?
                .unwrap_or(usual.penalty_duration),
            yield_duration: self
                .period(
                    node,
                    ("yieldDuration|yieldPeriod", Name::YieldDuration),
                    id,
                    scope,
                )?
                .unwrap_or(usual.yield_duration),
            ..usual.clone()
        };
        match node
            .text("schedulingStrategy")
            .map(str::to_ascii_uppercase)
            .as_deref()
        {
            Some("EVENT_DRIVEN") => {
                self.report.note(Remark::EventDriven, id, "");
                return Ok(Schedule {
                    period: Period::ZERO,
                    ..schedule
                });
            }
            Some("PRIMARY_NODE_ONLY") => schedule.execution = Execution::Primary,
            _ => schedule.strategy = self.parsed(node, "schedulingStrategy")?.unwrap_or_default(),
        }
        if schedule.strategy == Strategy::Timer {
            let given = node.text("schedulingPeriod").is_some();
            let unresolved = match processor.spec().input {
                InputRule::Forbidden => UNRESOLVED,
                _ => Period::ZERO,
            };
            schedule.period = self
                .period(node, ("schedulingPeriod", Name::RunSchedule), id, scope)?
                .unwrap_or(if given { unresolved } else { usual.period });
            return Ok(schedule);
        }

        let text = node.text("schedulingPeriod");
        let Some(text) = text.and_then(|it| self.parameters.resolve(scope, it)) else {
            self.unresolved(id, Name::RunSchedule.key(), "schedulingPeriod");
            (schedule.strategy, schedule.period) = (Strategy::Timer, UNRESOLVED);
            return Ok(schedule);
        };
        let mut dialects = [CronDialect::Spring, CronDialect::Quartz];
        dialects.rotate_left(usize::from(first_generation));
        // What neither dialect reads makes the processor invalid, as in NiFi. Its text is not kept.
        (schedule.cron, schedule.cron_dialect) = dialects
            .into_iter()
            .find(|&dialect| Cron::parse(&text, dialect).is_ok())
            .map_or(("?".into(), dialects[0]), |it| (text.trim().into(), it));
        Ok(schedule)
    }

    /// A period that may be a parameter. One that cannot be resolved is noted and left unset.
    fn period(
        &mut self,
        node: &Node,
        (names, name): (&str, Name),
        id: &Id,
        scope: &Scope<'a, '_>,
    ) -> Result<Option<Period>, ReadError> {
        let Some(field) = node.get(names).filter(|it| it.value.contains("#{")) else {
            return self.parsed(node, names);
        };
        let period = self
            .parameters
            .resolve(scope, &field.value)
            .and_then(|it| it.parse().ok());
        if period.is_none() {
            self.unresolved(id, name.key(), &field.name);
        }
        Ok(period)
    }
}
