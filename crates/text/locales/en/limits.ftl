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
