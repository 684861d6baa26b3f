//! Writing changes into a flow file, which must still open.
#![no_main]

use headroom_flow::fields::Name;
use headroom_nifi::{read_flow, rewrite};
use headroom_text::Lang;

headroom_fuzz::target!(|bytes: &[u8]| {
    let Ok(before) = read_flow(bytes).map(|it| it.document) else {
        return;
    };
    let mut after = before.clone();
    for it in before.components.iter().take(20) {
        _ = after.set(&it.id, &Name::ConcurrentTasks.key(), "3");
        _ = after.set(&it.id, &Name::RunSchedule.key(), "7 sec");
        _ = after.set(&it.id, &Name::Property.of("Batch Size"), "9");
    }
    if let Ok(Some(definition)) = rewrite(bytes, &before, &after, Lang::En).map(|it| it.definition)
    {
        assert_eq!(
            read_flow(&definition).unwrap().document.components.len(),
            before.components.len()
        );
    }
});
