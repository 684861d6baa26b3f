field-patternOffset = Start within the period
help-patternOffset = How much of the period has already passed when the run starts.
field-firstIsBad = The first FlowFile is bad
help-firstIsBad = The first one that it takes always fails, or waits for a signal or a number that never comes.
field-backlogRecords = Records in each
help-backlogRecords = 0 if that is not known.

## What a reply cannot show.

measured-not-nodewise = This is a cluster's reply without nodewise=true, so a node that holds everything cannot be seen in it.
measured-not-recursive = The reply was fetched without recursive=true, so nothing inside the child groups was measured.
measured-young = The flow had run for only about { $age }, so rates are worked out for that time. Capture it again after five minutes.
measured-by-names = No id in the reply is this flow's, nor is its group's name. It was matched by the names of components alone: check that it is the right reply.
measured-not-reproduced = Here the run is more than a fifth off what NiFi measured, so do not rely on it for these:
measured-apart = { $measured } in NiFi, { $simulated } in the run

## What each capture gave.

measured-captures = Captures
measured-time = NiFi's time
measured-gave = What it gave
measured-settings = Changed in NiFi since
measured-same-settings = Nothing
measured-status = Status
measured-history = { $span } of history
measured-nodes = { $count ->
    [one] { $count } node
   *[other] { $count } nodes
}
measured-threads = { $count ->
    [one] { $count } thread
   *[other] { $count } threads
}
measured-cores = { $count ->
    [one] { $count } core
   *[other] { $count } cores
}
measured-bulletins = bulletins

## What was learnt.

measured-learnt = What was learnt
measured-fact = What the captures show
measured-hung = It holds a thread and has ended no task, so it does not move in the run either.
measured-rolls-back = Its tasks end without taking anything, so it does not move in the run either.
measured-releases-nothing = It puts back all that it takes, and it does so in the run too.
measured-ramp = Its load is rising: { $rate } now, and { $peak } in { $period } if that goes on. The run follows it that far.
measured-wave = Its load swings between { $rate } and { $peak } every { $period }. The run carries that on.
measured-bursts = Its load is { $rate }, with { $peak } for { $length } in every { $period }. The run carries that on.
measured-one-peak = Its load is { $rate }, and once it was { $peak } for { $length }. The run assumes such a peak every { $period }; a longer history would tell.
measured-calls = { $count ->
    [one] One call at a time was seen. Whether more are served at once is not known.
   *[other] { $count } calls at once were seen, and no sign of a ceiling.
}
measured-ceiling = The other system serves { $count ->
    [one] one call at a time
   *[other] { $count } calls at once
}. More tasks only waited.
measured-one-size = The captures do not tell what larger or smaller FlowFiles would take.
measured-records = It takes { $each } for a FlowFile and { $more } for each record.
measured-bytes = It takes { $each } for a FlowFile and { $more } for each megabyte.
measured-values = Its bundles are as small as about { $count } values of the correlation attribute would make them.
