## Opening files.

files-open = Open
files-pick = Open a file…
files-paste = Paste text…
files-paste-title = Paste a flow or a status reply
files-paste-help = Paste a flow definition, components copied from a NiFi 2 canvas, a template or a status reply. Nothing leaves this browser.
files-pasted = The pasted text
files-new = New flow
files-drop = Drop a NiFi flow, a capture or a scenario
files-private = It is read in this browser and sent nowhere.
files-loading = Loading { $name }…
files-parsing = Reading { $name } ({ $size })…
files-applying = Opening { $name }…
files-cancel = Cancel
files-refused = { $name } was not opened. { $cause }
files-unreadable = The browser could not read it. A folder cannot be opened.
files-failed = The file tools stopped, perhaps for lack of memory ({ $detail }).
files-one-flow = Only one flow can be open at a time.
files-overtaken = The flow changed while it was being read. Try again.
files-opened = Read { $processors ->
        [one] { $processors } processor
       *[other] { $processors } processors
    } and { $connections ->
        [one] { $connections } connection
       *[other] { $connections } connections
    }. Rates that the file does not hold are assumed.
files-settings-taken = Took the queue and prediction settings from { $name }. The rest of it was dropped.
files-settings-taken-off = Took the queue and prediction settings from { $name }. Prediction is off there, so there are no forecasts until you turn it on.
files-nothing-runs = The file records every processor as stopped.
files-start-all = Start all

## The import report.

files-title = Where the figures come from
files-report = Import report
files-read = Read
files-format = Format
files-version = NiFi version
files-processors = Processors
files-connections = Connections
files-groups = Process groups
files-remote-groups = Remote process groups
files-ports = Ports
files-funnels = Funnels
files-labels = Labels
files-kept = Kept: names, label text, layout, schedules, thresholds and the properties that decide throughput. Passwords, scripts, SQL, addresses, comments and parameters were dropped.
files-assumed = Assumed
files-rates-assumed = A flow file holds no arrival rates, service times or routing shares. They were chosen so that a healthy flow keeps up. Correct them under Assumptions, or add Real rates.
files-states-assumed = It does not say what runs either, so all that is not disabled was started.
files-not-modelled = Not modelled
files-content = Content, attributes and controller services are not simulated: only counts, sizes and times.
format-flow-definition = Flow definition
format-registry-snapshot = Registry snapshot
format-canvas-copy = Canvas copy
format-flow-json = flow.json
format-flow-xml = flow.xml
format-unrecorded = NiFi flow file
format-template-xml = Template
remark-unresolved-property = Properties whose value is an expression or an unknown parameter take their default
remark-unresolved-schedule = Schedules that could not be resolved take a usual value
remark-assumed-throttle = Throttles whose rate could not be read pass 100 FlowFiles or 10 MB a second
remark-outside-port = Ports that face another system run as sources and sinks
remark-unknown-type = Processors of types that Headroom does not know run as plain steps
remark-event-driven = Event-driven processors run on a timer
remark-primary-with-input = Primary-node processors that have input run on all nodes
remark-unpaired-wait = Wait processors that could not be tied to a Notify hold nothing
remark-stub = Groups that are versioned separately are empty in this file
remark-loose-connection = Connections to components outside the file were left out
remark-unknown-prioritizer = Unknown prioritizers were left out

## Assumptions.

files-assumptions = Assumptions
files-assumptions-help = A correction applies from the start of the run. Arrival rates are FlowFiles a second, and shares are fractions of 1.
files-no-assumptions = This flow has no assumed figures.
files-rests-on-assumed = These figures rest on assumed rates.
files-correct = Correct the assumed rates
files-filter = Filter by name or type
files-component = Component
files-figure = Figure
files-previous = Previous page
files-next = Next page
files-page = { $first }–{ $last } of { $count }

## Real rates.

files-rates = Real rates
files-rates-help = A capture is NiFi's own replies about a flow. It sets rates, service times, sizes, shares, run states and today's queue levels, so that the run starts from now. Make one once the flow has run for five minutes. A status reply alone will do too.
files-add-status = Add files…
files-newer-status = Add a newer capture
files-matched = Found { $matched } of { $all } components and connections in the reply.
files-sources-stopped = Every source is stopped, so no new data comes in.
files-set-aside = { $count ->
    [one] One change that you tried here was set aside, so that the run shows NiFi as it is.
   *[other] { $count } changes that you tried here were set aside, so that the run shows NiFi as it is.
}
files-bring-back = Apply again
files-run-on = Run from now
files-capped = Sources held by back pressure, assumed to have a quarter more to read
files-unmatched = Not in the reply, so left as they were
files-strangers = In the reply but not in this flow
files-comparison = Rates are FlowFiles a second over the five minutes before the newest capture: as NiFi measured them, and as the fitted flow runs them again.
files-in-measured = In, measured
files-in-simulated = In, simulated
files-out-measured = Out, measured
files-out-simulated = Out, simulated
files-queued-measured = Queued, measured
files-queued-simulated = Queued, simulated

## Export.

export-menu = Export
export-nifi = For NiFi…
export-scenario = Headroom scenario
export-nifi-title = Export for NiFi
export-definition-help = A NiFi 2 flow definition of stock processors that run at this flow's rates. In NiFi, drag in a process group, choose the file, and start the group.
export-download = Download the definition
export-stand-in = A stand-in for a test NiFi
export-changes = Settings to change in NiFi
export-changes-help = These are the changes made since the import, up to the playhead.
export-no-changes = No setting has been changed.
export-later = Changes later on the timeline are left out. Move the playhead past them to export them too.
omission-imported = This flow came from NiFi. The definition only imitates its load, and cannot replace it.
omission-script = Timed changes and incidents are not in it. Make them by hand while it runs.
omission-stopped = It cannot record a stopped processor. Stop those again after starting the group.
omission-backlog = Its queues start empty.
omission-variation = Arrivals, times and sizes are steady at their means, and no FlowFile has a priority.
omission-outside = Sources become GenerateFlowFile, so nothing waits or is lost outside NiFi.
omission-penalty = Failed FlowFiles are not penalised, and the processor does not yield for them.
omission-signal = Wait does not wait for Notify.
omission-cron = CRON in NiFi 2 has no year, and no weekday nearest to “L-3”, so those parts are left out.
omission-cluster = Nodes, threads and disks are NiFi's own settings.
change-added = { $place }: add it
change-removed = { $place }: delete it
change-rerouted = { $place }: connect it so
change-set = { $place }: { $setting } from { $before } to { $after }
change-moved = { $place }: move it into this group
change-set-unresolved = { $place }: { $setting } to { $after } (the file does not give its present value)
change-namesake = { $place } [{ $name } from the top, id { $id }]
change-unset = unset
