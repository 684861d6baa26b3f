## Writing changes into the user's own definition.

rewrite-other-file = This file shares no component with the open flow. Choose the definition that the flow was opened from.
rewrite-not-in-file = The file does not have this component.
rewrite-no-key = The file does not show that this version has such a property.
rewrite-expression = The file has an expression or a parameter without a value there, which is left as it is.
rewrite-attribute = It needs the name of an attribute, which Headroom does not keep.
rewrite-parameter = The value went into the parameter “{ $name }”. An upload does not change a parameter that NiFi already has, so set it there too.
rewrite-unlinked = The value replaces { $reference }, since changing the parameter could change other settings. Set the parameter instead if they should all follow.
rewrite-start = The file enables it. Start it in NiFi.
rewrite-written = Written into the definition
rewrite-by-hand = To do by hand in NiFi

## headroom fix.

fix-nothing = No fault calls for a change, so nothing differs.
fix-no-cure = No setting is expected to cure this:
fix-remains = No setting is expected to cure this, so it remains:
fix-unfinished = This remains after as many fixes as are made at one time. Run the command again on the result:
fix-merge-by-hand = Add it in NiFi: it needs a Record Reader and a Record Writer that only you can choose.
fix-list-only = Only NiFi's JSON files can be rewritten, so this is the list of changes.
fix-unpacked = The file was gzipped, and is printed unpacked.

## Export in the page.

own-title = Your own definition
own-help = The file that you opened, with only the changed values changed. Upload it to NiFi, or commit it.
own-ask = Headroom never stores the original file, which can hold secrets. Choose it again to have the changes written into it.
own-choose = Choose the original file
own-download = Download with the changes
