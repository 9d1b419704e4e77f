//! The answer to `/help`.

pub(crate) const HELP: &str = "\
| Write | To |
| --- | --- |
| `/refactor [stages] [paths]` | Improve the code. On a pull request, only the methods that it touches |
| `/coverage`, `/audit`, `/analyze` | Add tests, fix scanner findings, or describe the architecture |
| `--suggest` after one of those | Get suggestions on your pull request, and no new one |
| `/apply`, `/discard` | Decide the finding of a thread. Elsewhere add its id, or `all` |
| `/discard Order.java:12`, `/discard src/legacy/`, `/discard RULE` | Drop one site, a path or a rule |
| `/restore ID` | Undo a discard |
| `/explain` | See the evidence and the proof |
| `/revise WISH` | Have one patch rewritten and proven again. This one needs a model |
| `/rebase` | Make the branch again on its base |
| `/abort` | Stop the work here, close its pull request, and snooze the findings |
| `/status`, `/help` | See where each finding stands, or this table |

Plain words work in a finding's thread, and anywhere after \"Burnish,\".";
