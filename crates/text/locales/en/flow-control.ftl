## Fields

field-stateless = Stateless Execution Engine
help-stateless = One task takes a FlowFile through the whole group, as one transaction. The schedules, tasks and thresholds inside do not count.
field-maxConcurrentTasks = Max Concurrent Tasks
help-maxConcurrentTasks = Transactions at once, on each node. A serial or primary-node processor in the group makes it 1.
field-statelessFlowTimeout = Stateless Flow Timeout
help-statelessFlowTimeout = A longer transaction is rolled back, and its FlowFile is penalised for 30 seconds.
field-partitioningAttribute = Attribute Name
help-partitioningAttribute = FlowFiles with the same value go to the same node.
field-fragmentCount = Sets fragment.count to
help-fragmentCount = Defragment then waits for this many. 0 leaves it as it is.
field-fragmentIdentifier = Sets fragment.identifier to
help-fragmentIdentifier = FlowFiles with the same value are merged together.
field-signalIdentifier = Release Signal Identifier
help-signalIdentifier = A signal releases only FlowFiles with the same value. The parts of a split signal to their original.
field-numbered = Numbered where made or split
help-numbered = Otherwise FlowFiles are taken to come in order.
field-gapShare = Share of missing numbers
help-gapShare = From 0 to 1. All that follows a missing number waits until the Wait Timeout.

help-Protocol = With a full buffer, UDP loses messages and TCP holds the sender.
help-OutputBatch = Above 0, the results get no fragment.count, so Defragment cannot join them.
help-WaitPenalty = How long it passes over a signal that released nothing. Without it, the first FlowFile can block all others.
help-Releasable = FlowFiles let through each time the target is reached. 0 lets all through, and keeps the count.
help-SignalDelta = What each FlowFile adds to its signal. 0 resets it.
help-JoinTimeout = A FlowFile whose pair has not come by then goes to “timeout”.
help-OrderTimeout = After this, a FlowFile overtakes the missing numbers.

choice-constant = One value for all
choice-group = The grouping attribute
choice-flowFile = A value for each FlowFile
choice-split = A value for each split

editor-stateless-gone = Its components no longer run as one stateless transaction.
editor-role-join = Joins a FlowFile with its enrichment
editor-role-order = Holds FlowFiles until their turn

omission-matching = Fragments and enrichments are merged as they come, and EnforceOrder holds nothing.

## The inspector

status-bins = Bins
status-signals = Signals
status-order = Order
status-transactions = Transactions of its stateless group
fact-refused = Refused with 503
fact-bins-open = Open now
fact-bins-flowfiles = FlowFiles in them
fact-bins-full = Closed when full
fact-bins-minimum = Closed at the minimum
fact-bins-age = Closed by age
fact-bins-evicted = Evicted: too few bins
fact-bins-unfinished = Of all those, unfinished
fact-bins-closed = { $bins }, averaging { $each }
fact-wait-holding = Waiting now
fact-wait-signalled = Signalled, still queued
fact-wait-released = Released
fact-wait-expired = Expired
fact-order-in-order = Passed in order
fact-order-overtook = Overtook a missing number
fact-order-skipped = Skipped as too late
fact-order-waits = Times sent to wait
fact-transactions-committed = Committed
fact-transactions-timed-out = Timed out
fact-transactions-failed = Failed
fact-transacted = Copies for stateless transactions
fact-rolled-back = Dropped by a rollback
