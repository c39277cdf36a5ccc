//! What `watch` says, as it goes and at the end.

use std::{
    cell::RefCell,
    collections::HashSet,
    io::{self, Write},
};

use jiff::Timestamp;

use super::ci;
use crate::{
    api::FailureReport,
    cli::{
        connection::Flags,
        screen::{self, Columns, Screen},
    },
    query::{
        Notes,
        monitor::{Account, Sighting, Standing},
    },
    text::plain,
    view::{self, Context, Detail, Page, ReportRow},
};

/// GitHub shows ten annotations of a kind for a step.
const MAX_PAGES: usize = 10;
const MAX_NOTES: usize = 100;
const MAX_ROWS: usize = 20;
const MAX_SUSPECTS: usize = 3;

pub struct Teller {
    /// The command's name. Its arguments may hold secrets.
    program: Option<String>,
    scope: Option<String>,
    /// The namespace and the cluster, in words.
    pub place: String,
    context: Context,
    /// Each diagnosis would repeat them.
    noted: RefCell<HashSet<String>>,
}

/// A line on standard error. Whatever happens to that, the command must go on.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{}", ci::inert(&plain(message)));
}

impl Notes for Teller {
    fn note(&self, message: &str) {
        let mut noted = self.noted.borrow_mut();
        if noted.len() < MAX_NOTES && noted.insert(message.to_owned()) {
            note(message);
        }
    }

    /// It would overwrite the command's own.
    fn progress(&self, _: &str) {}
}

impl Teller {
    pub fn new(program: Option<&str>, scope: Option<String>, flags: &Flags) -> Self {
        let place = format!("{} of {}", view::place(scope.as_deref()), flags.cluster_in_words());
        let context = crate::cli::context(flags);
        Self { program: program.map(str::to_owned), scope, place, context, noted: RefCell::default() }
    }

    /// A command keeps standard output to itself.
    fn screen(&self) -> Screen {
        if self.program.is_some() { Screen::for_stderr() } else { Screen::for_stdout() }
    }

    fn say(&self, text: &str) -> io::Result<()> {
        let text = ci::inert(text);
        if self.program.is_none() {
            return crate::cli::output::print(&text);
        }
        let _ = io::stderr().write_all(text.as_bytes());
        Ok(())
    }

    fn page(&self, report: &FailureReport, notice: Option<String>) -> Page {
        let context = Context { now: Timestamp::now(), flags: self.context.flags.clone(), ..self.context };
        Page::new(report, Detail::Brief, &context).with_notice(notice)
    }

    fn page_of(&self, Sighting { report, standing, began_earlier, .. }: &Sighting, account: &Account) -> Page {
        let program = self.program.as_deref().unwrap_or_default();
        let notice = match standing {
            _ if *began_earlier => Some(format!("This began before {program} did.")),
            Standing::Failed => None,
            Standing::Unfinished => Some(format!("This was not finished or Ready when {program} ended.")),
            Standing::Withdrawn => {
                Some(format!("This was deleted before it was finished or Ready, while {program} ran."))
            }
        };
        self.page(report, notice).with_victims(&view::victims(report, account.during.iter().map(|it| &it.report)))
    }

    /// A command that is run again may make nothing new, and fail on what it left the first time.
    fn suspects(&self, account: &Account, code: i32) -> Vec<Page> {
        if code == 0 || !account.during.is_empty() {
            return Vec::new();
        }
        let program = self.program.as_deref().unwrap_or_default();
        let notice = format!("This began before {program} did, and may be unrelated.");
        account.before.iter().take(MAX_SUSPECTS).map(|report| self.page(report, Some(notice.clone()))).collect()
    }

    fn show(&self, page: &Page) -> io::Result<()> {
        self.say(&(self.screen().divider() + &self.screen().page(page)))
    }

    fn list<'a>(&self, title: &str, reports: impl Iterator<Item = &'a FailureReport>) -> io::Result<()> {
        let mut rows = ReportRow::nested(&reports.cloned().collect::<Vec<_>>(), Timestamp::now());
        if rows.is_empty() {
            return Ok(());
        }
        let more = rows.split_off(rows.len().min(MAX_ROWS)).len();
        let more = if more == 0 { String::new() } else { format!("and {more} more\n") };
        let table = self.screen().list(&rows, Columns { namespace: self.scope.is_none(), wide: false, header: true });
        self.say(&format!("{}{}{table}{more}", self.screen().divider(), screen::line(title)))
    }

    pub fn news(&self, reports: &[FailureReport]) -> io::Result<()> {
        let (in_full, rest) = reports.split_at(reports.len().min(MAX_PAGES));
        in_full.iter().try_for_each(|report| self.show(&self.page(report, None)))?;
        self.list("Also failing:", rest.iter())
    }

    pub fn earlier(&self, reports: &[FailureReport]) -> io::Result<()> {
        self.list(&format!("{}:", self.earlier_title()), reports.iter())
    }

    fn earlier_title(&self) -> String {
        format!("Already failing before {} began", self.program.as_deref().unwrap_or("the watch"))
    }

    /// The answer comes last, where the eye is when the output stops.
    pub fn account(&self, account: &Account, code: i32) -> io::Result<()> {
        let program = self.program.as_deref().unwrap_or_default();
        self.earlier(&account.before)?;
        let suspects = self.suspects(account, code);
        suspects.iter().try_for_each(|page| self.show(page))?;
        let news = account.during.iter().filter(|it| it.is_news).take(MAX_PAGES);
        news.into_iter().try_for_each(|sighting| self.show(&self.page_of(sighting, account)))?;

        let ending =
            if code == 0 { format!("{program} succeeded") } else { format!("{program} exited with code {code}") };
        self.list(&format!("{ending}. What went wrong while it ran:"), account.during.iter().map(|it| &it.report))?;
        if !account.is_complete {
            note("warning: not everything could be watched, so there may be more");
        } else if code != 0 && account.during.is_empty() {
            let hint =
                if suspects.is_empty() { "" } else { " It may have waited for what was already failing, above." };
            let verdict = format!("{ending}. No new failure was seen {} while it ran.{hint}", self.place);
            self.say(&format!("\n{}", screen::line(&verdict)))?;
        }
        if ci::is_github_actions() {
            self.tell_github(account, suspects, code);
        }
        Ok(())
    }

    fn tell_github(&self, account: &Account, suspects: Vec<Page>, code: i32) {
        let is_to_blame = code != 0 && suspects.is_empty();
        let pages: Vec<_> = account
            .during
            .iter()
            .take(MAX_PAGES)
            .map(|sighting| self.page_of(sighting, account))
            .chain(suspects)
            .collect();
        let level = |page: &Page| if is_to_blame && !page.is_over { "error" } else { "warning" };
        let annotations: String = pages.iter().map(|page| ci::annotation(level(page), page)).collect();
        if !annotations.is_empty() {
            // The runner reads both streams, and a later step may parse the output of a command that succeeded.
            let mut stream: Box<dyn Write> = if code == 0 { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
            let _ = write!(stream, "\n{annotations}").and_then(|()| stream.flush());
        }
        let rows = account.before.iter().take(MAX_ROWS).map(|report| ReportRow::new(report, Timestamp::now()));
        let earlier = view::markdown_list(&self.earlier_title(), &rows.collect::<Vec<_>>());
        if !(pages.is_empty() && earlier.is_empty())
            && let Err(error) = ci::summarise(&pages, &earlier)
        {
            note(&format!("warning: cannot write the step summary: {error}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn earlier_failures_are_explained_only_if_a_command_fails_with_nothing_new() {
        let mut flags = Flags::default();
        flags.context = Some("prod".into());
        let teller = Teller::new(Some("helm"), Some("shop".into()), &flags);
        assert_eq!(teller.place, "in namespace shop of context prod");

        let report = crate::view::tests::incident("missing-file");
        let mut account = Account { during: Vec::new(), before: vec![report.clone(); 5], is_complete: true };
        assert_eq!([0, 1].map(|code| teller.suspects(&account, code).len()), [0, 3]);
        account.during.push(Sighting { report, standing: Standing::Failed, is_news: true, began_earlier: false });
        assert!(teller.suspects(&account, 1).is_empty());
    }
}
