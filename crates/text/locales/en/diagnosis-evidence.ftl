## The report as a whole

diagnosis-seen = Seen in NiFi
diagnosis-assumes = Not measured
diagnosis-omitted = Not worked out
diagnosis-partly-checked = Only part of this flow could be checked, and that part is in order
diagnosis-figures-assumed = The simulated figures rest on assumed rates.
diagnosis-basis-measured = The run starts from what NiFi measured.
diagnosis-basis-unmeasured = Where NiFi’s figures did not show a rate, it is assumed.
diagnosis-basis-machine = Assumed, as no file gave it: { $list }.
diagnosis-nodes = { $count ->
        [one] { $count } node
       *[other] { $count } nodes
    }
diagnosis-threads = { $count ->
        [one] { $count } thread
       *[other] { $count } threads
    }
diagnosis-cores = { $count ->
        [one] { $count } core
       *[other] { $count } cores
    }
diagnosis-headroom-of-peak = That is of the load at its peak.
diagnosis-headroom-machine = The flow can take about { $times } times its load. Then the threads or the cores run out.

## Fixes. $sure is 1 if a fix assumes nothing

fix-works = { $sure ->
        [1] It works
       *[other] It should work
    }
fix-removes = { $sure ->
        [1] It removes this cause
       *[other] It should remove this cause
    }
fix-ends-harm = { $works }: this no longer happens.
fix-harm-goes-on = It does not put an end to this.
fix-meets-server = It helps only until the other system takes no more calls, and the flow still falls behind.
fix-meets-cores = It helps only until every core is busy, and the flow still falls behind.
fix-meets-partitions = It helps only until each partition has its consumer, and the flow still falls behind.
fix-drops-failures = The FlowFile that fails then goes to a relationship that is auto-terminated. Connect that first, to keep it.
fix-still-waits = Those that never get a signal still take room in the queue, until its Expiration Duration.
fix-change-assumed = { $field } to { $to } (assumed to be { $from })
fix-new-merge = Add a MergeRecord to the queue { $name }, with bundles of about { $count } FlowFiles and a Max Bin Age of 10 sec.

## What NiFi’s replies show

seen-full = The queue { $name } is at { $needsShare } of its threshold, with { $has } queued.
seen-growing = The queue { $name } holds { $has } and grows by { $needsRate }.
seen-queued = The queue { $name } holds { $has }.
seen-pulses = The queue { $name } rose to { $has } and drained again.
seen-one-node = Node { $has } has { $needsShare } of it.
seen-slow-node = On node { $has }, { $name } takes { $needsMean } times as long for a FlowFile as on the quickest.
seen-busy = { $name } took { $hasRate }, and its tasks ran for { $needsShare } of the time.
seen-took-nothing = { $name } took nothing in { $time } (tasks ended: { $has }, active threads: { $needs }).
seen-released-nothing = In { $time }, { $name } looked at a FlowFile { $has } times and released none.
seen-merged = In { $time }, { $name } took { $has } FlowFiles and gave out { $needs }.
seen-failed = In { $time }, { $has } of { $needs } FlowFiles failed in { $name }.
seen-expired = In { $time }, { $has } of { $needs } FlowFiles expired in { $name }.
seen-error = { $name } has an error bulletin.
seen-pool-timeout = A bulletin of { $name } says that no connection came free in time.
seen-missing-fragments = A bulletin of { $name } says that fragments were missing.
seen-rolled-back = A bulletin of { $name } says that its session was rolled back.
seen-out-of-memory = A bulletin of { $name } says that memory ran out.
seen-disk-full = A bulletin of { $name } says that a disk is full.
seen-unreachable = A bulletin of { $name } says that another system could not be reached.
seen-timeout = A bulletin of { $name } says that another system did not answer in time.

## Remarks

remark-needs-calls = That system would have to serve { $needs } calls at once, and serves { $has }.
remark-needs-partitions = The topic would need { $needs } partitions, and has { $has }.
remark-needs-cores = Each node would need about { $needs } cores, and has { $has }.
remark-assumed-threads = The pool of { $has } threads is assumed: a capture or --threads gives the real one.
remark-assumed-cores = The { $has } cores are assumed: a capture or --cores gives the real number.
remark-slows-next = So { $name } gets more of them than it can take: it passes { $hasRate }.
remark-first-refusal = From empty queues, the first 503 comes after about { $time }.
remark-at-peak = This is at the peak of the load, which keeps a queue full for { $time } of the run.
remark-foreseen = NiFi shows no jam yet. It comes if the load of { $name } goes on growing as it has.
remark-trend = The history of { $name } shows a trend, which the run carries forward: from { $hasRate } to { $needsRate } in { $time }.
remark-cycle = The history of { $name } shows a cycle, which the run carries forward: from { $hasRate } to { $needsRate } and back, every { $time }.
remark-differs = In the queue { $name }, NiFi measured { $hasRate } and the run gives { $needsRate }.
remark-unreliable = Only the run shows this, and the run does not match NiFi here.
remark-gone = All this was seen under the earlier settings. With the new ones, the run no longer shows it.
remark-may-be-gone = Settings have changed since, and the run cannot tell whether that ends it. Capture again.
remark-waits = In this run { $name } has { $hasMean } tasks under way on average, and waits for { $needsShare } of its time.
remark-parts-cost = The steps that handle the parts keep { $hasMean } threads busy.

## What a fix assumes, and how to find out

assumes-calls = It assumes that the system behind { $name } takes { $needs } calls at once, and no slower; the most seen was { $has }. Try { $next } at once, and capture again.
assumes-unmeasured-calls = It assumes that the system behind { $name } takes { $needs } calls at once, and no slower. Raise the tasks in steps, and watch whether their time grows.
assumes-connections = It assumes that the database behind { $name } serves { $needs } connections as fast as { $has }. Check its own limit, and capture again after the change.
assumes-partitions = It assumes that the topic of { $name } has { $needs } partitions or more, since a consumer beyond them gets nothing. Look at the topic first.
assumes-size = It assumes that { $name } spends its time mostly on each call, and little on what the call carries; only one size is known. Try it, and capture again.
assumes-values = It assumes that the correlation attribute of { $name } has no more than { $has } values at a time. Afterwards, check that the bundles reach their minimum.
assumes-bad-flowfile = It assumes that { $name } fails on single FlowFiles, and that the other system is up: otherwise everything would go to failure. Read its bulletin first.
assumes-load = It assumes that { $name } is offered no more than { $hasRate }. Back pressure held it, so its real load was not seen: look at the lag outside NiFi.
assumes-threads = It assumes that this flow can have { $needs } threads. The real pool, and what the rest of the canvas takes of it, are not known: a capture or --threads gives its size.
assumes-cores = It assumes that each node has { $needs } cores free for this flow. A capture or --cores gives their number.
assumes-rates = It assumes rates that were not measured. Capture the flow while it is under load, or enter them.

## What was not worked out

omitted-fixes-too-busy = Some fixes for { $name } were not tried: the flow is too busy to simulate them here.
omitted-fixes-too-many = Fixes were tried for the first findings only, and not from { $name } on. Mend those, and check again.
omitted-fixes-not-reproduced = No fix was tried for { $name }: the run does not reproduce what NiFi measured there.
omitted-headroom-too-busy = Headroom: the flow is too busy to simulate at other loads here.
omitted-headroom-partly = Headroom was tried only for the busiest parts of the flow, and another part may give way sooner.
omitted-headroom-stalled = Headroom: the flow stalls or loses FlowFiles, and less load would not mend that.
omitted-headroom-flooded = Headroom: a source makes FlowFiles as fast as it can, so it has no load to multiply.
omitted-headroom-unknown-load = Headroom: back pressure held { $name }, so its real load is not known.
omitted-headroom-not-reproduced = Headroom: the run does not reproduce what NiFi measured.
omitted-seeds = Fill times are for one random seed only: the flow is too busy to try more.
omitted-runaway = Fixes and headroom: the run could not go on.
omitted-timeline = The flow is too busy to run through all its changes of settings and rates. It was judged as the last one leaves it, at its highest load.
omitted-cycle = The run is shorter than one cycle of the load, so it may have missed a peak.
omitted-not-nodewise = Single nodes: the reply gives only the cluster’s sums. Ask for it with nodewise=true.
omitted-not-recursive = The child groups: the reply lists nothing inside them. Ask for it with recursive=true.
omitted-young = The flow had run for less than five minutes, so slower trouble may not show yet. Capture again later.
omitted-unmatched = Some components, such as { $name }, are not in NiFi’s reply, so nothing was seen of them.

## Findings

finding-too-large-title = The queue after { $name } outgrows the simulator
finding-too-large = The queue { $queue } reached { $has } FlowFiles of differing sizes or ages, which is more than Headroom can keep apart, so the run was cut short. This is a limit of the simulator, and not of NiFi.
finding-hung-title = { $name } hangs
finding-hung = It holds a thread and ends no task, as when a call is never answered. More tasks would hang too. Take a thread dump to see what it waits for, stop and terminate it, and give the call a timeout.
finding-rolls-back-title = { $name } rolls back every task
finding-rolls-back = The FlowFile that it fails on goes back to the head of the queue and is tried again, so nothing behind it moves.
finding-wait-blocked-title = { $name } releases nothing
finding-wait-blocked = Without a Wait Penalty Duration it keeps looking at the first FlowFile. While that one has no signal, those behind it stay, even if theirs has come.
finding-awaits-order-title = { $name } waits for a missing number
finding-awaits-order = It holds all later FlowFiles until that number comes or its Wait Timeout runs out, and then sends them to overtook. Find where FlowFiles drop out before it, and make sure that overtook and skipped are connected. An expiration would delete data that is still to be released.
finding-stuck-title = { $name } runs and takes nothing
finding-stuck = FlowFiles wait for it, and no full queue holds it. Read its bulletins, and take a thread dump to see whether it hangs or gets no thread.
finding-apart-title = Fragments never meet at { $name }
finding-apart = Load balancing sends the fragments of one FlowFile to different nodes, and each node merges only its own. { $hasShare } of them end in failure. They must meet on one node.
finding-evicts-title = { $name } has too few bins
finding-evicts = More sets of fragments are under way than Maximum Number of Bins, so the oldest bin is closed unfinished. { $hasShare } of the fragments go to failure.
finding-bins-time-out-title = { $name } gives up on late fragments
finding-bins-time-out = Bins reach their age limit before all their parts have come, and { $hasShare } of the FlowFiles are never merged.
finding-undelivered-title = Nothing is delivered
finding-undelivered = No FlowFile reached the end of the flow in this run, and { $has } went to relationships that mean failure and are auto-terminated.
finding-cores-title = { $name } is short of cores
finding-cores = Its work needs a core, and all of them are busy. More tasks or threads would only share the same cores, so no setting of them will help.
finding-pool-title = The pool { $name } is too small
finding-pool = { $last } waits for a free connection, and holds its thread meanwhile. More tasks alone would only wait too.
finding-pool-timeouts-title = The pool { $name } is too small
finding-pool-timeouts = Tasks of { $last } wait for a connection for longer than Max Wait Time, and { $hasShare } of its FlowFiles fail.
finding-server-title = The system behind { $name } takes no more
finding-server = Further calls only wait for it, so more tasks, threads or nodes will not help. The limit lies outside NiFi.
finding-partitions-title = { $name } has too few partitions to read
finding-partitions = Each partition already has its consumer, and one more would get nothing. The limit lies outside NiFi.
finding-small-bundles-title = { $name } has too few bins
finding-small-bundles = Its correlation attribute has more values than it has bins, so bins are closed early to make room. A bundle holds about { $has } FlowFiles.
finding-stateless-title = The stateless group { $name } is too slow
finding-stateless = Each of its tasks takes one FlowFile through the whole group. Only the group’s Max Concurrent Tasks counts, and not those of its processors.
finding-backlog-title = FlowFiles pile up before { $name }
finding-backlog = No full queue after it holds it back.
finding-refused-title = { $last } turns callers away
finding-refused = It answered { $has } requests with 503, for lack of room. Unless the callers try again, their data is lost.
finding-requests-title = Callers of { $last } get 503
finding-requests = Requests wait in the flow for longer than the context map’s Request Expiration, or overfill the map, and { $has } were answered with 503. This begins long before any queue is full.
finding-wait-expires-title = FlowFiles expire in { $name } before their signal
finding-wait-expires = { $hasShare } of them wait for longer than its Expiration Duration. Look for a backlog on the way to the Notify.
finding-failures-title = FlowFiles fail in { $name }
finding-failures = { $hasShare } of them leave by a relationship that means failure, and are not tried again.
finding-retried-title = { $name } fails and tries again
finding-retried = { $hasShare } of its attempts fail and come round again, which takes part of its capacity.
finding-no-answer-title = The system behind { $name } does not always answer
finding-no-answer = No setting of the flow mends that. Look at that system and at the network.
finding-out-of-memory-title = NiFi ran out of memory at { $name }
finding-out-of-memory = Look for a split into very many parts, a very large bin, or content that is read into attributes.
finding-disk-reported-title = A disk was full for { $name }
finding-disk-reported = Steps that write are blocked until there is room. Lower the size thresholds where data enters the flow.
finding-not-reproduced-title = The simulation does not match NiFi at { $name }
finding-not-reproduced = Trust NiFi’s figures. No fix, fill time or headroom is given that depends on this place. A capture under steady load, with histories, may settle it.
finding-heap-title = FlowFiles outgrow the heap at { $name }
finding-heap = Those in active queues, bins and sessions take about { $needsSize }, and the heap has { $hasSize }. Split or merge in two stages.
finding-huge-bin-title = A bin of { $name } is too large for the heap
finding-huge-bin = FlowFiles in a bin are never swapped out, so { $has } of them stay in the heap, at about { $needsSize } for each bin. A higher threshold is no cure. Merge in two stages.
finding-unanswered-title = Requests to { $name } are never answered
finding-unanswered = No HandleHttpResponse follows it. Each caller ({ $hasRate } here) waits until its request expires and then gets 503, and takes a place in the context map meanwhile.
finding-pulses-title = A backlog comes and goes before { $name }
finding-pulses = The load came faster than this step for a while, and the step then caught up.
finding-aged-bundles-title = { $name } sends small bundles
finding-aged-bundles = They hold about { $has } FlowFiles where the minimum is { $needs }, since Max Bin Age closes the bins first.
finding-balanced-twice-title = { $name } deals out FlowFiles a second time
finding-balanced-twice = { $last } has already shared them out by round robin. On a cluster, most of { $hasRate } ({ $needsSize } a second) crosses the network again for nothing.
finding-needless-split-title = { $name } splits where records would do
finding-needless-split = It turns { $hasRate } into { $needsRate }, each with its own commit, though { $last } can take many records at once. Record processors, or larger parts, would save that.
finding-over-threads-title = { $name } has more tasks than there are threads
finding-over-threads = It has { $needs } tasks, and all processors share { $has } threads. Under load it can take them all.
finding-over-pool-title = The pool { $name } has fewer connections than tasks
finding-over-pool = { $needs } tasks share its { $has } connections. One that waits holds a thread, and fails after Max Wait Time.
finding-list-title = { $name } lists without a schedule
finding-list = With a Run Schedule of 0 sec it lists the whole source again as soon as it can: { $hasRate } in this run. Give it a schedule, such as 1 min.
