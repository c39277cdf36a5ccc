//! Command lines, in which a secret is known only by the argument before it.

use super::{
    MASK, Redactor, Scanner, Span,
    generated::{ANNOUNCED, UNANNOUNCED, is_mixed_and_generated, looks_generated},
    keys::{self, Kind},
    known,
    scan::{LOOKAHEAD, before, ends_at_boundary, foot, from, head, leading, trailing},
    values,
};
use crate::api::Secrets;

/// How a program takes a password with a flag that does not say so.
#[derive(Clone, Copy)]
enum Style {
    /// `-psecret`
    Joined,
    /// `-a secret`
    Separate,
    /// `-u user:secret`, `-uuser:secret` or `--user=user:secret`, with this between the two.
    Login(char),
    /// A generated argument anywhere after one of these subcommands.
    Positional,
}

const PROGRAMS: &[(&str, &[&str], Style)] = &[
    ("mysql", &["-p"], Style::Joined),
    ("mariadb", &["-p"], Style::Joined),
    ("redis-cli", &["-a"], Style::Separate),
    ("valkey-cli", &["-a"], Style::Separate),
    ("sshpass", &["-p"], Style::Separate),
    ("mongo", &["-p"], Style::Separate),
    ("cqlsh", &["-p"], Style::Separate),
    ("sqlcmd", &["-P"], Style::Separate),
    ("ipmitool", &["-P"], Style::Separate),
    ("mosquitto_", &["-P"], Style::Separate),
    ("unzip", &["-P"], Style::Separate),
    ("ldap", &["-w"], Style::Separate),
    ("login", &["-p"], Style::Separate),
    ("openssl", &["-k", "-K"], Style::Separate),
    ("curl", &["-u", "--user", "--proxy-user", "-U"], Style::Login(':')),
    ("etcdctl", &["--user"], Style::Login(':')),
    ("smbclient", &["-U", "--user"], Style::Login('%')),
    ("sqlplus", &["sqlplus", "-S", "-s", "-L"], Style::Login('/')),
    ("vault", &["login", "unseal", "unwrap", "lookup", "renew", "revoke"], Style::Positional),
    ("rabbitmqctl", &["add_user", "change_password", "authenticate_user"], Style::Positional),
    ("htpasswd", &["htpasswd"], Style::Positional),
    ("alias", &["set"], Style::Positional),
];

const MAX_ARGUMENTS: usize = 48;

pub fn scanners() -> impl Iterator<Item = (&'static str, Scanner)> {
    let general: [(&str, Scanner); 3] = [("-p", after_any_flag), ("-u", after_any_flag), ("-stdin", piped)];
    PROGRAMS.iter().map(|(program, ..)| (*program, in_command_line as Scanner)).chain(general)
}

/// Reads a known program's arguments one by one.
struct Command {
    flags: &'static [&'static str],
    style: Style,
    has_subcommand: bool,
}

impl Command {
    fn named(name: &str) -> Option<Self> {
        let (_, flags, style) = PROGRAMS.iter().find(|(program, ..)| name.starts_with(program))?;
        Some(Self { flags, style: *style, has_subcommand: false })
    }

    /// Where the password starts in the argument.
    fn password_offset(&mut self, previous: &str, argument: &str) -> Option<usize> {
        let follows_flag = self.flags.contains(&previous);
        let flag = self.flags.iter().find(|flag| flag.starts_with('-') && argument.starts_with(**flag));
        self.has_subcommand |= follows_flag;
        let offset = match self.style {
            Style::Joined => flag?.len(),
            Style::Separate => follows_flag.then_some(0)?,
            Style::Login(joint) => {
                let is_joined = flag.is_some_and(|flag| flag.len() == 2 || from(argument, flag.len()).starts_with('='));
                // Short flags may be run together, as in `-sSu`.
                let ends_cluster = previous.len() <= 6 && previous.starts_with("-s") && previous.ends_with('u');
                argument.find(joint).filter(|_| follows_flag || is_joined || ends_cluster)? + 1
            }
            Style::Positional => {
                let is_value =
                    !argument.starts_with(['-', '/']) && !argument.trim_end_matches('=').contains(['=', ':']);
                let is_secret = argument.starts_with(MASK) || looks_generated(argument, UNANNOUNCED);
                (self.has_subcommand && is_value && is_secret).then_some(0)?
            }
        };
        let password = from(argument, offset).trim_matches(['"', '\'']);
        (!password.is_empty() && !values::is_placeholder(password)).then_some(offset)
    }
}

/// Where a generated password starts in an argument of any program: `-p secret`, `-psecret` or `-u user:secret`.
fn generated_password_offset(previous: &str, argument: &str) -> Option<usize> {
    let is_login = matches!(previous, "-u" | "--user") || argument.starts_with("-u") || argument.starts_with("--user=");
    let offset = match previous {
        "-p" | "-P" => 0,
        _ if is_login => argument.find(':')? + 1,
        _ => argument.starts_with("-p").then_some(2)?,
    };
    let password = from(argument, offset);
    (is_mixed_and_generated(password, UNANNOUNCED) && !password.contains(['/', '.', ':'])).then_some(offset)
}

/// The arguments from `start` on, as a shell traces them or as Python, Go, JSON and YAML print a list.
fn split(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    let is_gap = |character: char| character.is_ascii_whitespace() || matches!(character, '"' | '\'' | '\\' | ',');
    let (text, mut at) = (head(text, start + LOOKAHEAD), start);
    std::iter::from_fn(move || {
        let mut gap = leading(from(text, at), is_gap);
        if let Some((end_of_line, _)) = gap.split_once('\n') {
            let is_item = from(text, at + gap.len()).starts_with("- ");
            if !is_item && !end_of_line.trim_end().ends_with(['\\', ',']) {
                return None;
            }
            at += gap.len() + if is_item { 2 } else { 0 };
            gap = leading(from(text, at), is_gap);
        }
        let argument = leading(from(text, at + gap.len()), |character| !is_gap(character));
        at += gap.len() + argument.len();
        (!matches!(argument, "" | "&&" | "||" | "|" | ";" | "]")).then_some((at - argument.len(), argument))
    })
}

/// The whole of a password that starts at `start`, which a quote before it may show to hold spaces.
fn password_at(text: &str, literal: Span, start: usize) -> Option<Span> {
    let lead = foot(before(text, start), 8);
    let quote = lead.strip_suffix(['"', '\'']).map_or(0, |rest| 1 + trailing(rest, |it| it == '\\').len());
    values::find(text, literal, Kind::Password, values::Form::Assigned, start - quote)
}

fn in_command_line(text: &str, literal: Span) -> Option<Span> {
    let mut command =
        Command::named(from(text, literal.start)).filter(|_| ends_at_boundary(before(text, literal.start)))?;
    let (mut previous, mut found) = ("", None::<Span>);
    for (start, argument) in split(text, literal.start).take(MAX_ARGUMENTS) {
        let end = start + argument.len();
        // The quote of `-p'secret'` has parted the flag from its value.
        let is_parted = matches!(command.style, Style::Joined | Style::Login(_))
            && matches!(from(text, end).as_bytes(), [b'"' | b'\'', next, ..] if !b" ,]\n".contains(next));
        let whole = if is_parted { text.get(start..end + 2).unwrap_or(argument) } else { argument };
        if let Some(offset) = command.password_offset(previous, whole) {
            let password = password_at(text, literal.clone(), start + offset)?;
            if !matches!(command.style, Style::Positional) {
                return Some(password);
            }
            found = Some(found.map_or(password.start, |first| first.start)..password.end);
        }
        // The program's name has a turn of its own wherever it stands.
        if start > literal.start && argument.starts_with(text.get(literal.clone())?) {
            break;
        }
        previous = argument;
    }
    found
}

fn after_any_flag(text: &str, literal: Span) -> Option<Span> {
    let start = literal.start - usize::from(before(text, literal.start).ends_with('-'));
    if !before(text, start).ends_with([' ', '"', '\'']) {
        return None;
    }
    let mut previous = "";
    split(text, start).take(2).find_map(|(start, argument)| {
        let offset =
            generated_password_offset(std::mem::replace(&mut previous, argument), argument.trim_end_matches(']'))?;
        password_at(text, literal.clone(), start + offset)
    })
}

/// `echo secret | docker login --password-stdin`
fn piped(text: &str, literal: Span) -> Option<Span> {
    let line = trailing(foot(before(text, literal.start), LOOKAHEAD), |character| character != '\n');
    let source = line.rsplit_once(" | ")?.0.trim_end_matches(['"', '\'', '\\']);
    let value = trailing(source, |character| !matches!(character, ' ' | '"' | '\''));
    let end = literal.start - line.len() + source.len();
    let is_echoed = source.contains("echo ") || source.contains("printf ");
    (is_echoed && !value.starts_with('$') && keys::hint("", trailing(line, keys::is_key_character)).is_some())
        .then(|| end - value.len()..end)
}

impl Redactor {
    /// Makes a command and its arguments plain and masked.
    pub fn arguments<'a>(&self, arguments: impl IntoIterator<Item = &'a mut String>, secrets: &mut Secrets) {
        let (mut command, mut previous) = (None::<Command>, String::new());
        for argument in arguments {
            *argument = self.text_with(argument, secrets);
            let follows_secret_flag = previous.starts_with('-')
                && previous.chars().all(keys::is_key_character)
                && keys::kind(&previous).is_some_and(|kind| kind != Kind::Ambiguous)
                && !argument.starts_with("--")
                && !values::is_placeholder(argument);
            let is_announced = || {
                previous.chars().all(keys::is_key_character)
                    && keys::hint("", &previous).is_some()
                    && !argument.contains([' ', '.'])
                    && is_mixed_and_generated(argument, ANNOUNCED)
            };
            // As one argument, `--password=two words` is all value.
            let assigned = argument.split_once('=').filter(|(name, value)| {
                value.starts_with(MASK) && name.starts_with('-') && name.chars().all(keys::is_key_character)
            });
            let offset = (follows_secret_flag || is_announced())
                .then_some(0)
                .or_else(|| assigned.map(|(name, _)| name.len() + 1))
                .or_else(|| command.as_mut()?.password_offset(&previous, argument))
                .or_else(|| generated_password_offset(&previous, argument));
            if let Some(offset) = offset.filter(|offset| self.built_in.is_some() && *offset < argument.len()) {
                known::learn(secrets, from(argument, offset));
                argument.replace_range(offset.., MASK);
            }
            let name = argument.rsplit('/').next().filter(|name| !name.contains(' '));
            command = command.or_else(|| Command::named(name?));
            previous.clone_from(argument);
        }
    }
}
