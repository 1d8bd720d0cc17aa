//! `playline serve`, from start to stop: opens everything, runs both ports, says goodbye.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::future::OptionFuture;
use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;
use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use super::config::Config;
use super::files::FileBudget;
use super::hosts::{Hosts, from_this_machine};
use super::{adapters, banner, logging, ports, results, teacher_page, time_zone};
use crate::classroom::Classroom;
use crate::metrics::Metrics;
use crate::net::connection;
use crate::net::tcp::Server;
use crate::os;
use crate::session::CloseReason;
use crate::web::{self, SignInLink, Site, Token};

/// How long the goodbyes may take. With the results and the log, the exit comes within 5 s.
const GOODBYE_TIME: Duration = Duration::from_millis(2_500);

pub async fn serve(config: Config) -> Result<()> {
    os::survive_file_size_limit()?;
    let files = FileBudget::claim(config.max_players)?;
    let metrics = Arc::new(Metrics::new());
    let _log = logging::start(config.log_format, metrics.log_lines_dropped.clone())?;
    let stop = os::stop_signal()?;
    if files.players < config.max_players {
        warn!(
            seats = files.players,
            "max-players is lowered to fit the open-file limit; `ulimit -n` raises it"
        );
    }

    let lang = config.error_lang();
    time_zone::check().map_err(|why| why.into_error(lang))?;
    let game_port = ports::bind_game(config.listen).map_err(|why| why.into_error(lang))?;
    let web_port = ports::bind_web(config.web()).map_err(|why| why.into_error(lang))?;
    let web_address = web_port.as_ref().map(|listener| listener.address);
    // Without the web pages, there is nothing for a token to unlock.
    let token = match web_address {
        Some(_) => Some(Token::find(&config.token_file, lang)?),
        None => None,
    };
    let classroom = results::open_room(&config, files.players, &metrics)?;

    let hosts = Hosts {
        game: game_port.address,
        web: web_address,
        public_host: config.public_host.clone(),
        public_url: config.public_url.clone(),
        addresses: adapters::addresses().unwrap_or_default(),
    };
    let page_to_open = if config.opens_browser() { hosts.own_web_address() } else { None };
    let banner = banner::text(&config, &hosts, token.as_ref(), &classroom);
    // A closed stdout is no reason to deny the class its games.
    let _ = io::stdout().write_all(banner.as_bytes());

    let tasks = TaskTracker::new();
    let leaving = Arc::new(Semaphore::new(files.leaving));
    let web_port_number = web_address.map(|address| address.port());
    let server = Server {
        classroom: classroom.clone(),
        settings: connection::Settings { web_port: web_port_number, ..config.connection() },
        tasks: tasks.clone(),
        leaving: leaving.clone(),
    };
    let (shown, join) = watch::channel(hosts.join());
    let sign_in_link = Arc::new(SignInLink::default());
    let site = token.map(|token| Site {
        classroom: classroom.clone(),
        settings: server.settings,
        tasks: tasks.clone(),
        leaving: leaving.clone(),
        token,
        sign_in_link: sign_in_link.clone(),
        join,
        own_address: hosts.own_web_address(),
        game_address: from_this_machine(hosts.game),
    });
    let lesson = async move {
        let pages = web_port.zip(site).map(|(port, site)| web::serve(port, site, files.http));
        let browser = page_to_open.map(|web| teacher_page::open_on_enter(web, &sign_in_link));
        // Only the stop signal ends this. The listeners are then dropped, so nobody else connects.
        tokio::select! {
            () = stop => info!("stopping"),
            never = server.run(game_port) => match never {},
            never = server.classroom.keep_time() => match never {},
            never = hosts.follow(shown) => match never {},
            Some(never) = OptionFuture::from(pages) => match never {},
            Some(never) = OptionFuture::from(browser) => match never {},
        }
    };
    run_and_save(lesson, say_goodbye(classroom.clone(), tasks, leaving), &classroom).await
}

/// The lesson and the goodbye each run in a task of their own. A panic ends only its own task, so the
/// results are saved whatever happens.
async fn run_and_save(
    lesson: impl Future<Output = ()> + Send + 'static,
    goodbye: impl Future<Output = ()> + Send + 'static,
    classroom: &Classroom,
) -> Result<()> {
    let lesson = tokio::spawn(lesson).await;
    let goodbye = tokio::spawn(goodbye).await;
    classroom.save_results()?;
    lesson.and(goodbye).context("a bug has stopped the server; no result is lost")
}

async fn say_goodbye(classroom: Arc<Classroom>, tasks: TaskTracker, leaving: Arc<Semaphore>) {
    classroom.stop(CloseReason::Shutdown);
    // No newcomer will need an open file now, so every socket may wait for its goodbye to be read.
    leaving.add_permits(classroom.settings.max_players);
    tasks.close();
    if timeout(GOODBYE_TIME, tasks.wait()).await.is_err() {
        warn!(connections = tasks.len(), "some clients did not read their goodbye");
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::classroom::NewClass;

    #[tokio::test]
    async fn results_are_saved_though_the_lesson_and_the_goodbye_both_panic() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("class.db");
        let settings = Config::parse_from(["playline"]).classroom();
        let classroom = Classroom::open(settings, Some(&file), Arc::new(Metrics::new())).unwrap();
        let room = classroom.clone();
        let goodbye = async move {
            room.start_class(&NewClass { label: Some("2반".into()), ..NewClass::default() })
                .unwrap();
            panic!("in the goodbye");
        };
        let error = run_and_save(async { panic!("in keep_time") }, goodbye, &classroom).await;
        assert!(format!("{:#}", error.unwrap_err()).contains("in keep_time"));
        let saved = rusqlite::Connection::open(file).unwrap();
        let query = "SELECT count(*) FROM classes WHERE label = '2반'";
        assert_eq!(saved.query_row(query, [], |row| row.get(0)), Ok(1));
    }
}
