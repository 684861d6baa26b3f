## Diagnosis. Names arrive in quotes, and figures ready to show.

diagnosis-title = Diagnosis
diagnosis-quoted = “{ $name }”
name-numbered = { $name } #{ $number }
diagnosis-and-more = { $names } and { $count } more
diagnosis-error = Error
diagnosis-warning = Warning
diagnosis-info = Note
diagnosis-running = Running the flow ahead…
diagnosis-trying-fixes = Trying fixes…
diagnosis-other-seeds = Trying other random seeds…
diagnosis-adding-load = Trying other loads…
diagnosis-failed = The diagnosis could not be finished.
diagnosis-again = Try again
diagnosis-see = See the diagnosis
diagnosis-empty = Add a few processors, and the diagnosis will say where the flow jams.
diagnosis-hidden = In this lesson, finding the cause is up to you.
diagnosis-healthy = No faults found
diagnosis-summary = { $counts } in this flow
diagnosis-errors = { $count ->
        [one] { $count } fault
       *[other] { $count } faults
    }
diagnosis-warnings = { $count ->
        [one] { $count } warning
       *[other] { $count } warnings
    }
diagnosis-others = More findings ({ $count })
diagnosis-unlisted = And { $count } more. The command headroom check lists them all.
diagnosis-basis = From the flow’s settings and a simulated run of { $ran }.
diagnosis-basis-short = From the flow’s settings and a simulated run of { $ran }: the flow is too busy to run for { $length } here, so later times follow the trend.
diagnosis-basis-assumed = Some rates are assumed. A capture or a status reply from NiFi gives the real ones.
diagnosis-assumed = This rests on assumed rates.
diagnosis-rate = It passes { $has }.
diagnosis-rates = It passes { $has } and would need { $needs }.
diagnosis-rates-arriving = It passes { $has } while { $needs } arrive.
diagnosis-spreads = Back pressure spreads from here through { $count } queues.
diagnosis-fills-after = The first queue is full { $time } into the run.
diagnosis-began-after = The jam began { $time } into the run.
diagnosis-was-full-at-start = It was full at the start.
diagnosis-full-from-start = A queue is full from the start.
diagnosis-fillings = When queues fill
diagnosis-queue = Queue
diagnosis-full-after = Full after
diagnosis-at-once = at once
diagnosis-briefly = { $time }, briefly
diagnosis-fillings-help = Counted from the start of the run{ $count ->
        [1] { "" }
       *[other] , over { $count } random seeds
    }.
diagnosis-fillings-projected = ≈ follows the trend past the end of the run.
diagnosis-in-some-seeds = { $time } ({ $some } of { $all } seeds)
diagnosis-headroom = Headroom
diagnosis-headroom-at-least = The flow can take at least { $times } times its load.
diagnosis-headroom-times = The flow can take about { $times } times its load. Then { $name } falls behind.
diagnosis-headroom-percent = The flow can take about { $percent } more load. Then { $name } falls behind.
diagnosis-headroom-none = The flow only just keeps up. With any more load, { $name } falls behind.
diagnosis-headroom-short = The flow keeps up with only about { $percent } of its load. { $name } is the limit.
diagnosis-headroom-never = { $name } falls behind even at a hundredth of the load.

## Fixes

fix-tried = Fixes that were tried
fix-apply = Try it
fix-applied = Applied at the playhead. The run without it stays on the charts as a dashed line.
fix-applied-from-start = Applied from the start. The run without it stays on the charts as a dashed line.
fix-applied-later = Applied at { $time }, since an entry on the timeline would have undone it sooner.
fix-unset = not set
fix-start = Start { $name }.
fix-enable = Enable and start { $name }.
fix-terminate = In { $name }, auto-terminate { $relationships }.
fix-set = In { $name }, set { $changes }.
fix-change = { $field } to { $to } (now { $from })
fix-set-global = Set { $changes }.
fix-cures = { $works }: the jam is gone.
fix-cures-after = { $works }: back pressure ends within { $time }, even with all that has piled up by the end of the simulated run.
fix-cures-slowly = { $works }: the flow keeps up, and its backlog drains.
fix-moves = { $removes }. Then { $name } is the limit.
fix-moves-threads = { $removes }. Then there are too few threads.
fix-buys-time = It only buys time: the queue fills { $time } later.
fix-no-help = It does not clear the jam.
fix-stems-loss = { $works }: no messages are lost.
fix-still-lost = It is not enough: { $count } messages are still lost.
fix-in-memory = The buffer is in memory, so a restart of NiFi loses what it holds.
fix-rates = Throughput goes from { $before } to { $after }.
fix-can-recur = More failures would lock the loop again.
fix-node = Bring node { $node } up to the speed of the others.
fix-discards = Some FlowFiles are dropped and never delivered.
fix-no-limit = With no limit, a long outage can fill the disk.

## Findings from the run

finding-runaway-title = FlowFiles multiply without bound after { $name }
finding-runaway = The queue { $queue } grew past what can be simulated, so the run stopped there. Look for a split or a copy inside a loop.
finding-locked-title = The loop through { $name } locks
finding-locked = Every queue of the loop { $names } fills, so each step waits for the next and none runs again. NiFi exempts only self-loops from back pressure, and does not detect this.
finding-batch-deadlock-title = The group never releases its batch at { $name }
finding-batch-deadlock = With Batch Output, the port waits until the whole batch stands before it. The queue { $queue } fills first and holds back the rest.
finding-merge-stalled-title = { $name } waits for a bin that cannot fill
finding-merge-stalled = FlowFiles in a bin still count in the queue { $queue }. It is full before any bin is ready, so nothing more arrives, and there is no Max Bin Age to close the bin.
finding-stopped-title = { $name } is stopped
finding-stopped = It reads nothing, while the queue { $queue } still accepts FlowFiles.
finding-disabled-title = { $name } is disabled
finding-disabled = It reads nothing, while the queue { $queue } still accepts FlowFiles.
finding-invalid-title = { $name } is invalid
finding-invalid = It cannot run, while the queue { $queue } still accepts FlowFiles.
finding-dead-end-title = { $name } is a dead end
finding-dead-end = It has no way out, so FlowFiles stay in the queue { $queue }, and once that is full the step before it stops. Connect it onward, or auto-terminate the relationship.
finding-disk-full-title = The content disk fills
finding-disk-full = Queued content takes all { $hasSize } of it, which blocks { $others }, perhaps with no red queue in sight. Lower the size threshold where data enters the flow.
finding-threads-title = There are too few threads
finding-threads = All tasks share one pool. Work is ready for { $others }, but no thread is free.
finding-slow-node-title = Node { $node } is too slow at { $name }
finding-slow-node = The other nodes have time to spare, but this one keeps getting its share: NiFi never skips a node that lags.
finding-slow-work-title = { $name } is too slow
finding-slow-work = It works all the time and still falls behind.
finding-short-of-room-title = The queue before { $name } is too small
finding-short-of-room = The queue { $queue } holds back the step before it, and then runs dry, so the two take turns. A FlowFile in work still counts in its queue.
finding-slow-schedule-title = { $name } runs too seldom
finding-slow-schedule = It spends most of its time waiting for its Run Schedule while FlowFiles queue.
finding-yielding-title = { $name } keeps yielding
finding-yielding = Each yield pauses all its tasks for the Yield Duration while FlowFiles queue.
finding-uneven-load-title = { $name } is too slow on node { $node }
finding-uneven-load = That node gets more than its share of the FlowFiles and falls behind, while others have time to spare.
finding-slow-source-title = { $name } reads too slowly
finding-slow-source = Nothing holds it back, yet data piles up outside NiFi faster than it reads.
finding-retrying-title = { $name } retries without end
finding-retrying = FlowFiles go round its self-loop and pile up there. A full self-loop does not stop the processor, but it shuts out new input. Mend what fails, or bound the retries.
finding-penalized-title = The queue before { $name } is penalised
finding-penalized = The processor is running, but all that waits for it is serving a penalty. Mend what fails, or shorten the Penalty Duration.
finding-no-signal-title = { $name } never gets its signal
finding-no-signal = It holds FlowFiles until a Notify releases them, and none does.
finding-merge-waits-title = { $name } holds its queue full
finding-merge-waits = FlowFiles in a bin still count in the queue { $queue }. It fills before the bin does, so the step before it waits and bundles come out smaller or later than intended.
finding-group-gate-title = The group { $name } admits too little at a time
finding-group-gate = Its FlowFile Concurrency keeps the port { $last } shut until the group is empty, however many tasks its processors have.
finding-under-rate-title = { $name } passes only { $hasShare } of its rate
finding-under-rate = With a short Time Duration, the throttle's yield often ends just before it may pass more, and it then waits out another whole yield.
finding-lost-title = Data is lost before { $last }
finding-lost = This listener cannot pause its senders. Its buffer overflowed and { $has } messages were dropped.{ $count ->
        [1] { "" }
       *[other] { " " }The back pressure that held it came from { $name }.
    }
finding-expired-title = FlowFiles expire before { $name } reads them
finding-expired = { $has } outlived the FlowFile Expiration of their queue and were dropped.
finding-discarded-title = { $name } throws away what fails
finding-discarded = Failures are auto-terminated in { $names }, and { $has } FlowFiles went that way. No queue shows it. Connect the relationship, or turn on its retry.
finding-throttle-title = { $name } throttles the flow, as it is set to
finding-throttle = The backlog before a throttle is intended. A throttle does not remove the excess: that waits in the queue, and then upstream.
finding-waits-title = { $name } holds FlowFiles until its signal
finding-waits = The queue before it is full by design, and moves as the signals come.
finding-draining-title = A backlog is draining through { $name }
finding-draining = This is no fault.
finding-passing-title = A temporary jam before { $name }
finding-passing = The queue { $queue } was full for { $hasTime } in all, and the flow caught up.
finding-recurring-title = Back pressure comes and goes before { $name }
finding-recurring = The queue { $queue } kept filling, for { $hasTime } in all and until late in the run. On the whole the flow keeps up.

## Findings from the file

finding-flood-title = { $name } floods the flow
finding-flood = With a Run Schedule of 0 sec, { $names } { $count ->
        [one] makes
       *[other] make
    } FlowFiles as fast as the machine allows, and only back pressure sets a limit.
finding-merge-count-title = { $name } waits for more than its queue admits
finding-merge-count = A bin needs { $needs } FlowFiles, but those in a bin still count in the queue, which is full at { $has }. Without a Max Bin Age the bin never closes.
finding-merge-size-title = { $name } waits for more than its queue admits
finding-merge-size = A bin needs { $needsSize }, but FlowFiles in a bin still count in the queue, which is full at { $hasSize }. Without a Max Bin Age the bin never closes.
finding-merge-records-title = { $name } can wait for more than its queue admits
finding-merge-records = A bin needs { $needs } records, and the queue is full at { $has } FlowFiles, those in bins included. If they hold few records each, the bin never closes without a Max Bin Age.
finding-merge-bins-title = Unfinished bins can starve { $name }
finding-merge-bins = Its bins can hold { $needs } FlowFiles without any being ready, and the queue is full at { $has }. Without a Max Bin Age no bin would then close.
finding-loop-title = The loop through { $name } can lock
finding-loop = If every queue of the loop { $names } fills, as in a long outage, none of its steps runs again, even after the outage. Use built-in retry or a self-loop, or turn off the thresholds of the queue that leads back, { $back }.
finding-split-title = { $name } overshoots its queue
finding-split = One FlowFile becomes about { $needs } parts, all committed at once into a queue with a threshold of { $has }. The threshold is checked only before a task. Split in two stages.
finding-split-unknown-title = A large file would overshoot the queue after { $name }
finding-split-unknown = All the parts of a FlowFile are committed at once by { $names }, whatever the threshold. If files can have more records than the threshold, split in two stages.
finding-dead-ends-title = { $count ->
        [one] { $name } is a dead end
       *[other] { $count } dead ends
    }
finding-dead-ends = Nothing reached { $names } in this run. Whatever does stays there, and a full queue stops the step before it on all its relationships. Set a FlowFile Expiration, or connect onward.
finding-unlimited-title = { $count ->
        [one] A queue has no limit
       *[other] { $count } queues have no limit
    }
finding-unlimited = Both thresholds are off in { $names }. Back pressure never applies there, so a backlog can grow until the disk is full.
finding-disk-title = The size thresholds add up to more than the disk
finding-disk = The queues may hold { $needsSize } together, and the content disk has { $hasSize }. NiFi does not add them up, so the disk can fill before back pressure applies.
finding-disk-unknown-title = The size thresholds add up to { $needsSize }
finding-disk-unknown = That is for each node, and NiFi does not add them up. Enter the size of the content disk in the settings to see whether it fills.
finding-sources-stopped-title = Every source is stopped
finding-sources-stopped = No new data comes in, so the run shows only what becomes of what is queued. To judge the flow under load, start { $names }.
finding-nothing-runs-title = Nothing is running
finding-nothing-runs = Every processor is stopped or disabled, so the run shows nothing. Start them to see how the flow behaves.
