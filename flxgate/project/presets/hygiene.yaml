policies:
  - id: prints-that-run
    why: They fill the screen and the log for everyone.
    except: [Developers/]
    forbid-nodes: [PrintString, PrintText]
  - id: empty-tick
    why: An enabled Tick costs time in every frame, even with nothing to run.
    except: [Developers/]
    max: {empty-ticks: 0}
  - id: needs-a-sandbox
    why: A developer's folder may change or go at any time.
    except: [Developers/]
    forbid-references: [Developers/]
