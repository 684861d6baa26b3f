## Why a file was refused.

read-empty = The file is empty.
read-archive = This is an archive that Headroom does not unpack. Unpack it, and give its files or its folder.
read-too-large = The file is larger than the limit of { $limit } MB, once unpacked.
read-too-many = The flow is larger than the limit of { $limit } components and { $connections } connections.
read-too-deep = The file is nested deeper than the limit of { $limit } groups.
read-broken-gzip = The file is gzipped, but is damaged or cut short. Copy it again.
read-not-text = The file is not in UTF-8. Save it as UTF-8, or take it from NiFi again.
read-doctype = The file has a DOCTYPE, which NiFi never writes and Headroom does not read.
read-old-snapshot = This Registry snapshot has data model 1, which cannot be read. Export that version from the Registry as JSON.
read-minifi-yaml = This is a MiNiFi YAML configuration, which Headroom does not read. Open the NiFi template or flow definition that it was made from, or the agent’s flow.json.
read-cut-short = The file ends too early, at line { $line }. It may have been cut short when it was copied.
read-syntax = The file is not valid JSON or XML at line { $line }, column { $column }.
read-unknown = This is not a Headroom scenario or a NiFi flow. Open a flow definition, a Registry snapshot, flow.json.gz, flow.xml.gz, a template or a canvas copy.
read-not-a-flow = This file holds NiFi's status, history or settings, not a flow. Open the flow first, and then add this file to it.
read-not-a-status = This is not a status reply. It should come from /nifi-api/flow/process-groups/root/status?recursive=true.
read-other-flow = This status reply has too little in common with the flow, by id or by name. It may be the status of another flow. If it is the right one, download the definition from the same NiFi.
read-value = { $place }, { $field }: { $cause }
