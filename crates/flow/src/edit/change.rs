//! Whether a change holds from the start or is an entry of the script. Only this file decides that.

use crate::{Action, Document, Entry, Id, Period, ValueError, fields::Name, lesson::Touch};

impl Document {
    /// Sets a field or a run state, or makes something happen, with the playhead at `at`.
    ///
    /// It holds from the start if the run has not moved or the field cannot be timed. It takes the
    /// place of a like change made at the same moment, and one that changes nothing leaves no entry.
    pub(crate) fn change(
        &mut self,
        at: Period,
        target: &Id,
        action: Action,
    ) -> Result<(), ValueError> {
        let entry = Entry {
            at,
            target: target.clone(),
            action,
        };
        let (Action::Set { .. } | Action::State(_)) = entry.action else {
            self.schedule(entry);
            return Ok(());
        };
        self.script.retain(|it| !entry.replaces(it));
        let before = self.at(at);
        let mut after = before.clone();
        let (timed, is_same) = match &entry.action {
            Action::Set { field, value } => {
                after.set(target, field, value)?;
                let [was, is] = [&before, &after].map(|it| it.field(target, field));
                (was.as_ref().is_some_and(|it| it.spec.is_timed()), was == is)
            }
            _ => {
                after.apply(&entry);
                let mut pairs = before.components.iter().zip(&after.components);
                (true, pairs.all(|(was, is)| was.state == is.state))
            }
        };
        // At time 0 the same value still confirms an assumed one.
        if after == before || (is_same && at > Period::ZERO) {
            return Ok(());
        }
        // Another entry at time 0, such as the stop of a whole group, can outweigh the flow's own value.
        let mut from_start = self.clone();
        let is_set = match &entry.action {
            Action::Set { field, value } => from_start.set(target, field, value),
            _ => from_start.try_apply(&entry),
        };
        if !timed || (at == Period::ZERO && is_set.is_ok() && from_start.at(at) == after) {
            *self = from_start;
            // These are no changes to NiFi, so only their mark keeps them when a measurement comes.
            if let Action::Set { field, .. } = &entry.action
                && matches!(field.name, Name::Cores | Name::Heap | Name::Speed)
                && self.lesson.is_none()
            {
                self.cluster.mark_entered(field);
            }
            return is_set;
        }
        self.schedule(entry);
        Ok(())
    }

    /// The first moment from `now` on at which these changes would not be undone by a later entry.
    pub fn lasting_moment(&self, now: Period, changes: &[(Id, Action)]) -> Period {
        let is_within = |inner: &Id, outer: &Id| {
            let home = self.component(inner).map_or(inner, |it| &it.group);
            let mut around =
                std::iter::successors(Some(home), |it| self.group(it)?.parent.as_ref());
            inner == outer || around.any(|it| it == outer)
        };
        let undoes = |entry: &Entry, (target, action): &(Id, Action)| match (&entry.action, action)
        {
            (Action::Set { field, .. }, Action::Set { field: own, .. }) => {
                entry.target == *target && field == own
            }
            // Starts and stops reach down through groups.
            (Action::State(_) | Action::RunOnce, Action::State(_)) => {
                is_within(target, &entry.target) || is_within(&entry.target, target)
            }
            _ => false,
        };
        let last = (self.script.iter()).rfind(|entry| changes.iter().any(|it| undoes(entry, it)));
        last.map_or(now, |it| it.at.max(now))
    }
}

impl Entry {
    /// Whether both make the same kind of change to the same thing at the same moment.
    pub(crate) fn replaces(&self, other: &Self) -> bool {
        (self.at, &self.target) == (other.at, &other.target)
            && Touch::of(&self.action) == Touch::of(&other.action)
    }
}
