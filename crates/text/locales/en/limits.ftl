## Shared limits

limit-pool = Connection pool
limit-server = Server
limit-partitions = Partitions
limit-requests = HTTP context map

field-maxTotalConnections = Max Total Connections
help-maxTotalConnections = On each node, for all the processors that use the pool.
field-maxWaitTime = Max Wait Time
help-maxWaitTime = A task that has no connection by then fails its FlowFile. If it is not set, the task waits for ever.
field-callsAtOnce = Calls served at once
help-callsAtOnce = For the whole cluster. Further calls wait their turn, and each holds a thread of NiFi.
field-callTimeout = Longest wait
help-callTimeout = A call that has not had its turn by then fails. If it is not set, the call waits for ever.
field-partitions = Partitions
help-partitions = Each is read by one task in the cluster. Further tasks get nothing.
field-maxOutstandingRequests = Maximum Outstanding Requests
help-maxOutstandingRequests = On each node. Further callers get 503 at once.
field-requestExpiration = Request Expiration
help-requestExpiration = A caller who has no answer by then gets 503. The FlowFile goes on, and fails at HandleHttpResponse.

activity-waiting-for-pool = Waiting for the pool
activity-waiting-for-server = Waiting for the server
activity-waiting-for-core = Waiting for a core
activity-no-partition = No partition to read
why-waiting-for-pool = Every connection of its pool is taken. It holds a thread while it waits.
why-waiting-for-server = The other system takes no more calls at once. It holds a thread while it waits.
why-waiting-for-core = More tasks need a core than the node has, so each of them takes longer.
why-no-partition = There are fewer partitions than tasks.

## The cost of work, and the heap

field-recordTime = Time for a record
help-recordTime = For each record in a FlowFile. Merging does not save it.
field-megabyteTime = Time for a megabyte
help-megabyteTime = For the content that it reads, sends or fetches. At 10 ms, one task moves 100 MB a second.
field-joinsMessages = Many messages in a FlowFile
help-joinsMessages = As with a record reader or a demarcator: one FlowFile for each partition in a poll. The rate and the size are then those of messages.
field-failuresRepeat = The same FlowFiles fail again
help-failuresRepeat = The fault is in the data, as with a row that the database refuses, so no retry helps.
field-heap = Heap
field-heap-of = Node { $item }: heap
help-heap = The -Xmx of bootstrap.conf. FlowFiles take it up unless they are swapped out.
field-heapPerFlowFile = Heap for a FlowFile
help-heapPerFlowFile = Mostly its attributes. 2 KB is assumed.

## Import and export

remark-missing-service = Pools and HTTP context maps that are not in the file set no limit. Download the flow with its external services
omission-limit = Pools, servers, partitions and HTTP context maps are not in it, so no task waits for one.

## In the inspector

limits-title = Shared limits
limit-none = None
limit-new = New…
limit-pool-help = Each task takes one of its connections, and waits if there is none.
limit-server-help = The other system, if it serves only so many calls at once. No file says this.
limit-partitions-help = Of the topic that it reads.
limit-requests-help = Holds each caller from HandleHttpRequest until HandleHttpResponse.
limit-delete = Delete

limit-unused = Not in use
limit-unused-why = Attach it to a processor on that processor’s Workload tab.
limit-out = It is out
limit-out-why = Nobody gets a turn until the outage ends.
limit-room = It has room
limit-room-why = Nothing has to wait for it.
limit-used-up = All in use
limit-used-up-why = Nothing waits yet, but a further task would.
limit-read = Every task has a partition
limit-read-why = More tasks help only up to the number of partitions.
limit-short-pool = Tasks wait for a connection
limit-short-pool-why = More tasks than connections add nothing. The pool is not fair, so some waits run out.
limit-short-server = Tasks wait for the server
limit-short-server-why = It takes no more calls at once, so more tasks only make each call longer.
limit-short-partitions = Some tasks have no partition
limit-short-partitions-why = They get nothing to read. Only more partitions would give them work.
limit-short-requests = The map is full
limit-short-requests-why = Further callers get 503 at once.

limit-use = Use
limit-units-pool = Connections
limit-units-server = Calls
limit-units-partitions = Partitions being read
limit-units-requests = Unanswered requests
limit-used = { $used } of { $all }
limit-used-waiting = { $used } of { $all }, { $waiting } waiting
limit-mean-since = The mean over the last { $span }.
limit-users = Who uses it
limit-user = Processor
limit-holding = Tasks served
limit-waiting = Waiting
limit-reading = Tasks reading
limit-idle = Idle
limit-served = Turns given
limit-waited = Time waited, by all tasks
limit-answered = Answered
limit-expired = Expired, with 503
limit-refused = Refused, with 503
fact-timed-out = Failed by waiting too long
status-heap = FlowFiles in the heap
status-heap-peak = At its fullest, FlowFiles took { $peak } of a heap of { $all }. NiFi may run out of memory.
whatif-other-limits = { $name }: other shared limits
