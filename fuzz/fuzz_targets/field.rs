//! Values typed into the fields of a flow, and the run that they give.
#![no_main]

use headroom_flow::Id;

// Each line is a letter that picks a field, `=`, and the text for it, with `|` for a line break.
headroom_fuzz::target!(|text: &str| {
    let mut document = headroom_fuzz::SAMPLE.clone();
    let owners = ["gen", "put", "to-group", "child", "root"].map(Id::from);
    for (letter, text) in text.lines().take(8).filter_map(|it| it.split_once('=')) {
        let fields: Vec<_> = owners
            .iter()
            .flat_map(|owner| {
                let fields = document.fields(owner).into_iter();
                fields.map(move |field| (owner, field.key()))
            })
            .collect();
        let (owner, key) =
            &fields[letter.chars().map(|it| it as usize).sum::<usize>() % fields.len()];
        document.set(owner, key, &text.replace('|', "\n")).ok();
    }
    headroom_fuzz::exercise(&document);
});
