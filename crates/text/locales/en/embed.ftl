embed-needs-site = An embed needs a web address. Save the flow, and open it in a copy of Headroom that is served over HTTP.
embed-preview = Preview of the embed

embed-language = Language
embed-theme = Theme
embed-automatic = Automatic
embed-light = Light
embed-dark = Dark
embed-speed = Speed
embed-height = Height
embed-pixels = { $n } px
embed-autoplay = Play at once
embed-start = Start at { $time }
embed-locked = Lock editing
embed-projector = Large type for a projector
embed-panels = Panels
embed-panel-header = Header
embed-panel-controls = Playback controls
embed-panel-timeline = Timeline
embed-panel-inspector = Inspector

embed-form = Code to paste
embed-form-iframe = Frame: for any site, slides, wiki or LMS
embed-form-element = Element: with calls and events for your script
embed-form-jupyter = Jupyter: for a code cell
embed-code = Embed code
embed-holds = Whoever sees the embed gets the flow’s names, labels and settings.
embed-local = This address works only on this computer. Publish the site first, or use a file.
embed-too-large = This flow needs an address of { $length } characters, too long for a frame. Use a file instead.

embed-files = Files that need no server
embed-files-about = Each holds Headroom, this flow and these options. The SCORM package reports progress and score to an LMS.
embed-html = One HTML file
embed-scorm = SCORM 1.2 package
embed-exporting = Preparing the file…
embed-export-failed = The file could not be made: { $detail }
