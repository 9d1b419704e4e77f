//! Makes each value of a command an argument of its own.

use super::line::{self, Piece, UNCLEAR, Word};
use super::programs::{self, Reader};
use super::{commands_at, script, words};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, File, layout};
use crate::scan::code::taker_of;
use crate::scan::flow;
use crate::scan::rule::{Declined, Repair, Spot};
use crate::scan::system::placing::{self, in_order};
use crate::scan::system::values::{self, calls, origin};

const ENVIRONMENT: Declined = Declined::unsure(
    "The text sets the program's environment. Give it a variable whose name is fixed.",
);
const WINDOWS: Declined = Declined::unsure(
    "cmd.exe and PowerShell parse their arguments again, so no quoting is safe. Start the program \
     directly, or allow only known values.",
);
const QUOTED: Declined = Declined::unsure(
    "The line has quotes, or a constant of several words. Split it into an array of arguments.",
);
const ONE_ARGUMENT: &str = "A value with spaces is now one argument.";
const NO_SHELL: &str = "No shell runs any more, so `*` and `~` in a value stay as they are, and a \
                        missing program is an `IOException`.";
const MAY_BE_OPTION: &str = "A value that starts with `-` can still be taken for an option. \
                             Refuse such a value, or put `--` before it if the program knows that.";

pub(in crate::scan::system) fn fix<'a>(
    file: &File<'a>,
    spot: Spot<'a>,
) -> Result<Repair, Declined> {
    let is_exec = calls(spot.at, &["exec"]);
    if is_exec && spot.at.arguments().next().is_some_and(|it| !it.contains(spot.value)) {
        return Err(ENVIRONMENT);
    }
    let mut repair = Repair { cautions: vec![ONE_ARGUMENT.to_owned()], ..Repair::default() };
    match commands_at(file, spot) {
        Some(commands) => {
            let is_windows = |word: &Node<'a>| {
                let texts = words::spellings(file, *word);
                texts.iter().any(|it| programs::is_windows_shell(it))
            };
            if commands.iter().flatten().any(is_windows) {
                return Err(WINDOWS);
            }
            let [words] = &commands[..] else { return Err(UNCLEAR) };
            let has_environment = is_exec
                && spot.at.arguments().nth(1).is_some_and(|it| !it.is(Kind::NullLiteral))
                || !file.mentions().in_code("environment").is_empty();
            fix_script(file, words, has_environment, &mut repair)?;
        }
        None if is_exec => fix_line(file, spot.value, &mut repair)?,
        None => return Err(UNCLEAR),
    }
    Ok(in_order(repair))
}

fn fix_line<'a>(file: &File<'a>, argument: Node<'a>, repair: &mut Repair) -> Result<(), Declined> {
    let joined = origin(file, argument);
    let pieces = line::pieces(file, joined)?;
    let has_quotes = pieces.iter().filter_map(Piece::text).any(|it| it.contains(['"', '\'']));
    let words = line::split(&pieces).filter(|_| !has_quotes).ok_or(QUOTED)?;
    if words
        .first()
        .and_then(|it| line::fixed_text(it))
        .is_some_and(|it| programs::is_windows_shell(&it))
    {
        return Err(WINDOWS);
    }
    let program = line::check_program(&words)?;
    // The `ping` of Windows has no `--`.
    let list = listed(file, words, if program == "ping" { "" } else { &program }, repair);
    let declared = sole_store(file, joined, argument).and_then(|it| it.get(Role::Type));
    if let Some(declared) = declared.filter(|it| it.text() == "String") {
        repair.edits.push(Edit::insert(declared.end(), "[]"));
        repair.edits.push(Edit::replace(joined.wrapped().range(), format!("{{{list}}}")));
        return Ok(());
    }
    release(file, joined, argument, &pieces, repair)?;
    repair.edits.push(Edit::replace(argument.range(), format!("new String[] {{{list}}}")));
    Ok(())
}

fn fix_script<'a>(
    file: &File<'a>,
    words: &[Node<'a>],
    has_environment: bool,
    repair: &mut Repair,
) -> Result<(), Declined> {
    let &[shell, option, argument] = words else { return Err(line::CHOSEN) };
    let is_always = |word: Node<'a>, test: &dyn Fn(&str) -> bool| {
        flow::texts(file, word).is_some_and(|all| all.iter().all(|it| test(it)))
    };
    if !is_always(shell, &|it| programs::reader(it) == Some(Reader::Shell))
        || !is_always(option, &programs::announces_script)
    {
        return Err(line::CHOSEN);
    }
    let joined = origin(file, argument);
    let pieces = line::pieces(file, joined)?;
    release(file, joined, argument, &pieces, repair)?;

    let is_together = shell.parent() == argument.parent();
    let whole = shell.start()..argument.end();
    let can_drop_shell = is_together
        && !has_environment
        && option.text() == "\"-c\""
        && !script::has_syntax(&pieces)
        && file.source().comments_in(whole.clone()).is_empty();
    if let Some(words) = line::split(&pieces).filter(|_| can_drop_shell) {
        let program = line::check_program(&words)?;
        if !programs::is_builtin(&program) {
            let list = listed(file, words, &program, repair);
            repair.edits.push(Edit::replace(whole, list));
            repair.cautions.push(NO_SHELL.to_owned());
            return Ok(());
        }
    }

    let (script, values) = script::with_parameters(&pieces)?;
    let mut more = vec!["\"sh\"".to_owned()];
    more.extend(values.into_iter().map(|it| line::written(file, &[Piece::Value(it)])));
    let mut text = line::written(file, &script);
    if is_together {
        text = format!("{text}, {}", more.join(", "));
    } else {
        let add = taker_of(argument).filter(|it| calls(*it, &["add"])).ok_or(UNCLEAR)?;
        let list = add.get(Role::Object).ok_or(UNCLEAR)?.text();
        let lines: Vec<String> = more.iter().map(|word| format!("{list}.add({word});")).collect();
        repair.edits.push(placing::after(file.source(), placing::statement_of(add)?, &lines)?);
    }
    repair.edits.push(Edit::replace(argument.range(), text));
    repair.cautions.push(MAY_BE_OPTION.to_owned());
    Ok(())
}

fn listed<'a>(
    file: &File<'a>,
    mut words: Vec<Word<'a>>,
    program: &str,
    repair: &mut Repair,
) -> String {
    if !line::end_options(&mut words, program) {
        repair.cautions.push(MAY_BE_OPTION.to_owned());
    }
    words.iter().map(|word| line::written(file, word)).collect::<Vec<_>>().join(", ")
}

/// The declaration of a local that holds `joined` for `argument` alone.
fn sole_store<'a>(file: &File<'a>, joined: Node<'a>, argument: Node<'a>) -> Option<Node<'a>> {
    let (statement, _) = placing::store_of(joined)?;
    let is_sole = statement.is(Kind::LocalVariableDeclaration)
        && values::uses(file, joined) == [argument.bare()];
    is_sole.then_some(statement)
}

/// Makes sure that the values of `joined` can be read at `argument`, and drops a local that only
/// carried them there.
fn release<'a>(
    file: &File<'a>,
    joined: Node<'a>,
    argument: Node<'a>,
    pieces: &[Piece<'a>],
    repair: &mut Repair,
) -> Result<(), Declined> {
    if argument.contains(joined) {
        return Ok(());
    }
    let is_stable = |value: Node<'a>| {
        file.local(value).is_some_and(|declaration| {
            file.scope_of(declaration).contains(&argument.start())
                && (!argument.captures(declaration)
                    || file.is_effectively_final(declaration) == Some(true))
                && values::given(file, declaration).iter().all(|it| it.end() < joined.start())
                && (file.has_type(value, "java.lang.String")
                    || file.is_effectively_final(declaration) == Some(true))
        })
    };
    let store = sole_store(file, joined, argument);
    let is_next = store
        .is_some_and(|it| it.next().is_some() && it.next() == placing::statement_of(argument).ok());
    if file.local(argument).is_none()
        || !(is_next || pieces.iter().filter_map(Piece::value).all(is_stable))
    {
        return Err(UNCLEAR);
    }
    repair.edits.extend(store.map(|it| layout::remove(file.source(), it.range())));
    Ok(())
}
