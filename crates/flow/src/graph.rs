//! Loops in a flow.

use crate::Index;

/// The components in sets that can all reach each other over the connections that `carries` admits.
///
/// Upstream sets come first, and a set's members are in the order in which data reaches them.
pub fn strong_components(index: &Index, carries: &dyn Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let count = index.outputs.len();
    // Kosaraju's algorithm, without recursion, since a flow can be one long chain.
    let (mut finished, mut seen) = (Vec::with_capacity(count), vec![false; count]);
    let sources = (0..count).filter(|&at| !index.is_fed(at));
    for start in sources.chain(0..count) {
        let mut path = vec![(start, 0)];
        if std::mem::replace(&mut seen[start], true) {
            continue;
        }
        while let Some((at, next)) = path.pop() {
            let Some(&connection) = index.outputs[at].get(next) else {
                finished.push(at);
                continue;
            };
            path.push((at, next + 1));
            let to = index.ends[connection].1;
            if carries(connection) && !std::mem::replace(&mut seen[to], true) {
                path.push((to, 0));
            }
        }
    }

    let mut sets: Vec<Vec<usize>> = Vec::new();
    let mut set_of = vec![None; count];
    for &first in finished.iter().rev() {
        if let Some(set) = set_of[first] {
            let members: &mut Vec<usize> = &mut sets[set];
            members.push(first);
            continue;
        }
        let mut pending = vec![first];
        while let Some(at) = pending.pop() {
            if set_of[at].is_none() {
                set_of[at] = Some(sets.len());
                let inputs = index.inputs[at].iter().filter(|&&it| carries(it));
                pending.extend(inputs.map(|&it| index.ends[it].0));
            }
        }
        sets.push(vec![first]);
    }
    sets
}
