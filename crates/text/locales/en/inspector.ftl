inspector-title = Inspector
inspector-flow = Whole flow
inspector-hint = Select a processor or a queue to inspect it
inspector-several = { $count } selected
inspector-back = Back to the whole flow
inspector-status = Status
inspector-totals = Totals
inspector-settings = Settings
inspector-workload = Workload

form-general = General
form-scheduling = Scheduling
form-properties = Properties
form-more-scheduling = More scheduling
form-relationships = Relationships
form-workload-about = Simulated here. These are not NiFi settings: they describe your data and the systems around NiFi.
form-arrivals = Arrivals
form-work = Work
form-routing = Routing and failures
form-outside = Outside NiFi
form-more-work = More about the work
form-content = Content
form-back-pressure = Back pressure
form-backlog = At the start (simulated)
form-defaults = Defaults for new connections
form-cluster = Cluster
form-nodes = Each node
form-queues = Queues in nifi.properties

act-start = Start
act-stop = Stop
act-enable = Enable
act-disable = Disable
act-once = Run once
act-more = More actions
act-start-all = Start all
act-stop-all = Stop all
act-empty = Empty queue
act-empty-all = Empty all
act-list = List queue
act-incident = Incident
act-outage = Outage
act-slow-down = Slow-down ×{ $factor }
act-burst = Burst ×{ $factor }
act-schedule = At another time…
act-recover = Recover

why-held = NiFi does not schedule it while this queue is full:
why-disk-full = It writes content, and the content repository has no room.
why-waiting-for-thread = It has work, but every thread of the node is taken.
why-working = A task is running.
why-penalized = What waits for it cannot be read until its penalty ends.
why-throttled = It has let out all that its rate allows for now.
why-binning = It holds FlowFiles in bins that are not ready. They still count as queued.
why-waiting-for-signal = No Notify has released what waits here.
why-gated = The group’s FlowFile Concurrency or Outbound Policy keeps this port shut.
why-yielded = It asked to rest, after a failure or on finding nothing.
why-waiting-for-schedule = Its Run Schedule has not come round yet.
why-starved = There is nothing for it to read.
why-stopped = It takes nothing until it is started.
why-invalid = NiFi will not run it until this is put right.
why-disabled = It cannot be started until it is enabled.
why-not-primary = It runs on the primary node only.

queue-full = Back pressure is on
queue-full-why = A threshold is reached, so NiFi does not schedule
queue-full-loop = The loop is full
queue-full-loop-why = A self-loop does not stop its processor, but nothing new is read by
queue-full-nodes = { $nodes ->
        [1] One node is full
       *[other] { $nodes } nodes are full
    }
queue-full-nodes-why = Back pressure works node by node. Only where the queue is full does NiFi stop scheduling
queue-full-elsewhere-why = Back pressure works node by node, and the queue has room where its source runs. So NiFi still schedules
queue-full-bypassed = Full, and passed over
queue-full-bypassed-why = Its source has another queue to send to, so NiFi still schedules
queue-near = Close to back pressure
queue-near-why = { queue-open-why }
queue-open = No back pressure
queue-open-why = At either threshold, NiFi will stop scheduling
queue-unlimited = No limit
queue-unlimited-why = Both thresholds are off, so this queue will never hold back
queue-count = FlowFiles
queue-size = Size
queue-no-threshold = no threshold
queue-fullest-node = The amounts are sums. The bars show the fullest node.
queue-began = Back pressure began: { $name }{ $others ->
        [0] .
       *[other] { " " }and { $others } more.
    }
queue-ended = Back pressure ended: { $name }{ $others ->
        [0] .
       *[other] { " " }and { $others } more.
    }

status-now = Now
status-recent = Last five minutes
status-whole-run = Whole run
status-origins = Where FlowFiles came from
status-fates = Where they went
status-inside = Inside the queue
status-outside = Outside NiFi
status-latency = From arrival to delivery
status-nodes = On each node
status-node = Node { $number }
status-machines = Threads, disk and heap
status-threads = Threads
status-threads-used = { $used } of { $all }{ $waiting ->
        [0] { "" }
       *[other] , { $waiting } waiting
    }
status-shares = Where its time goes
status-shares-since = Over the last { $span }.
status-incident = Incident under way: { $name }
status-assumed = Its figures rest on an assumed workload. Correct it under Workload.

fact-rate = FlowFiles handled
fact-rate-in = Rate in
fact-rate-out = Rate out
fact-in = In
fact-out = Out
fact-read-write = Read/Write
fact-tasks-time = Tasks/Time
fact-threads = Active threads now
fact-arrived = Arrived
fact-waiting = Waiting (lag)
fact-lost = Lost
fact-in-flight = Taken, not yet committed
fact-penalized = Penalized
fact-swapped = Swapped to disk
fact-balancing = Bound for another node
fact-peak = Peak
fact-peak-node = Peak on one node
fact-time-full = Time full
fact-expired = Expired
fact-emptied = Emptied
fact-queued = Queued
fact-full = Full queues
fact-held = Held by back pressure
fact-running = Running
fact-stopped = Stopped
fact-invalid = Invalid
fact-disabled = Disabled
fact-created = Taken in
fact-copied = Copies made
fact-parts = Parts made by splitting
fact-bundles = Bundles made by merging
fact-made = Made with new content
fact-merged = Merged into bundles
fact-split = Split into parts
fact-replaced = Replaced by new content
fact-sum = In all
fact-delivered = Delivered
fact-discarded = Dropped as failures
fact-median = Median
fact-mean = Mean
fact-p95 = 95th percentile
fact-longest = Longest

list-summary = Showing { $shown } of { $queued }. As in NiFi, FlowFiles that are swapped out or being worked on are not listed.
list-position = Position
list-id = FlowFile
list-urgent = { $id } (urgent)
list-size = File Size
list-age = Age
list-lineage = Lineage Duration
list-penalty = Penalty left
list-node = Node
