//! The calls that make a capture. Each is a GET, and is the same from NiFi 1.11 to 2.x.

/// An id is a UUID or `root`, or else whatever an uploaded flow gave its component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call<'a> {
    Definition(&'a str),
    Status(&'a str),
    Diagnostics,
    Configuration,
    About,
    /// Of these groups, and not of those inside them. With none, of all NiFi.
    Bulletins(&'a [&'a str]),
    ProcessorHistory(&'a str),
    ConnectionHistory(&'a str),
}

impl Call<'_> {
    /// `api` is from [`api_root`].
    pub fn address(self, api: &str) -> String {
        let path = match self {
            Self::Definition(group) => {
                format!("process-groups/{group}/download?includeReferencedServices=true")
            }
            Self::Status(group) => {
                format!("flow/process-groups/{group}/status?recursive=true&nodewise=true")
            }
            Self::Diagnostics => "system-diagnostics?nodewise=true".into(),
            Self::Configuration => "controller/config".into(),
            Self::About => "flow/about".into(),
            Self::Bulletins([]) => "flow/bulletin-board".into(),
            // It is a regular expression. NiFi keeps five bulletins for each component.
            Self::Bulletins(groups) => {
                format!("flow/bulletin-board?groupId={}", groups.join("%7C"))
            }
            Self::ProcessorHistory(id) => format!("flow/processors/{id}/status/history"),
            Self::ConnectionHistory(id) => format!("flow/connections/{id}/status/history"),
        };
        format!("{api}/{path}")
    }
}

/// Whether an id can stand in an address, a pattern or a file's name as it is.
pub fn is_plain_id(id: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    (1..=100).contains(&id.len()) && id.chars().all(plain)
}

/// The root of the REST API, from any address of a NiFi: bare, of its canvas or of its API. A
/// proxy's prefix is kept. An address with a user name in it is refused, as it may hold a password.
pub fn api_root(address: &str) -> Option<String> {
    let address = address.trim().split(['?', '#']).next()?;
    let (scheme, rest) = address.split_once("://").unwrap_or(("https", address));
    let scheme = scheme.to_ascii_lowercase();
    let mut parts: Vec<&str> = rest.split('/').collect();
    let host = parts.remove(0);
    let is_sound = matches!(&*scheme, "http" | "https")
        && !host.is_empty()
        && !rest.contains(|c: char| c == '@' || c == '\\' || c.is_whitespace());
    let api = parts.iter().position(|it| *it == "nifi-api");
    let end = api.or(parts.iter().rposition(|it| matches!(*it, "nifi" | "nf")));
    parts.truncate(end.unwrap_or(parts.len()));
    parts.retain(|it| !it.is_empty());
    parts.push("nifi-api");
    is_sound.then(|| format!("{scheme}://{host}/{}", parts.join("/")))
}

/// The group that an address of the canvas shows, in NiFi 2 or NiFi 1.
pub fn group_in(address: &str) -> Option<&str> {
    let (_, rest) = (address.split_once("/process-groups/"))
        .or_else(|| address.split_once("processGroupId="))?;
    rest.trim()
        .split(['/', '&', '?', '#'])
        .next()
        .filter(|id| is_plain_id(id))
}
