//! Shared limits under the editor's commands.

use headroom_flow::{
    Damage, Document, Id, LimitKind, Point,
    edit::{Command, Refusal},
};

fn pooled() -> Document {
    let mut document = Document::new("Flow");
    document.add_processor("query", "ExecuteSQL");
    document.add_processor("merge", "MergeContent");
    document.add_limit("small", LimitKind::Pool, &["query"]);
    document.add_limit("large", LimitKind::Pool, &[]);
    document
}

fn limits(document: &Document, at: usize) -> &[Id] {
    &document.components[at].processor.as_ref().unwrap().limits
}

fn attach(processor: &str, kind: LimitKind, limit: Option<&str>) -> Result<Document, Refusal> {
    let (processor, limit) = (processor.into(), limit.map(Id::from));
    Ok(pooled()
        .edit(&Command::Attach {
            processor,
            kind,
            limit,
        })?
        .document)
}

#[test]
fn a_processor_uses_one_limit_of_a_kind_that_suits_it() {
    assert_eq!(
        limits(&attach("query", LimitKind::Pool, Some("large")).unwrap(), 0),
        ["large".into()]
    );
    assert_eq!(
        limits(&attach("query", LimitKind::Pool, None).unwrap(), 0),
        []
    );
    assert_eq!(
        attach("query", LimitKind::Server, Some("large")),
        Err(Refusal::Missing)
    );
    assert!(attach("merge", LimitKind::Pool, Some("large")).is_err());
}

#[test]
fn a_file_that_names_a_missing_limit_is_damaged() {
    let mut document = pooled();
    document.limits.clear();
    assert_eq!(
        document.check(),
        Err(Damage::Missing("query".into(), "small".into()))
    );
}

#[test]
fn a_copy_shares_the_pool_and_brings_it_to_another_flow() {
    let paste = |into: Document| {
        let clip = Box::new(pooled().copy(&["query".into()]));
        into.edit(&Command::Paste {
            clip,
            group: "root".into(),
            by: Point::default(),
        })
        .unwrap()
        .document
    };
    let same = paste(pooled());
    assert_eq!((same.limits.len(), limits(&same, 2)), (2, limits(&same, 0)));
    let other = paste(Document::new("Other"));
    assert_eq!(
        (other.limits.len(), &other.limits[0].name[..]),
        (1, "small")
    );
    assert_eq!(limits(&other, 0), std::slice::from_ref(&other.limits[0].id));
}
