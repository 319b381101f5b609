//! Playing in a terminal.

use std::io::{IsTerminal, Write, stdout};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use fixcollide::{Aabb, Fx};

use crate::game::{Game, Input};
use crate::level::{self, COLUMNS, ROWS};

const TICK: Duration = Duration::from_micros(16_667);

/// Plays until the flag is reached or the player quits.
pub fn play() -> Result<Game> {
    ensure!(stdout().is_terminal(), "there is no terminal to play in: try --replay");
    let (size, width, height) = (terminal::size()?, 2 * COLUMNS, ROWS + 1);
    ensure!(
        size.0 >= width && size.1 >= height,
        "the terminal needs {width} columns and {height} rows"
    );
    terminal::enable_raw_mode()?;
    let outcome = run();
    terminal::disable_raw_mode()?;
    execute!(stdout(), Show, LeaveAlternateScreen)?;
    outcome
}

fn run() -> Result<Game> {
    execute!(stdout(), EnterAlternateScreen, Hide)?;
    let (mut game, mut input) = (Game::NEW, Input::default());
    while !game.has_won {
        let due = Instant::now() + TICK;
        draw(&game)?;
        // A terminal does not say when a key is let go, so running goes on until it is stopped.
        input = Input { run: input.run, ..Input::default() };
        while event::poll(due.saturating_duration_since(Instant::now()))? {
            let Some(key) = event::read()?.as_key_press_event() else { continue };
            match key.code {
                KeyCode::Left => input.run = -1,
                KeyCode::Right => input.run = 1,
                KeyCode::Up | KeyCode::Char(' ') => input.jumps = true,
                KeyCode::Down if input.run == 0 => input.drops = true,
                KeyCode::Down => input.run = 0,
                KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Ok(game),
                KeyCode::Char('q') | KeyCode::Esc => return Ok(game),
                _ => {}
            }
        }
        game.advance(input);
    }
    Ok(game)
}

/// A tile is two characters wide, which is about square.
fn picture(letter: u8) -> &'static str {
    match letter {
        b'#' => "██",
        b'=' => "▔▔",
        b'/' => "▃▆",
        b'a' => "▁▃",
        b'b' => "▅▇",
        b'c' => "▇▅",
        b'd' => "▃▁",
        b'7' => "█▀",
        b'Y' => "▀█",
        b'_' => "▂▂",
        b'^' => "^^",
        b'F' => "|>",
        _ => "  ",
    }
}

fn draw(game: &Game) -> Result<()> {
    let mut frame = Vec::new();
    for row in 0..ROWS {
        let line: String =
            (0..COLUMNS).map(|column| picture(level::letter([column, row]))).collect();
        queue!(frame, MoveTo(0, row), Print(line))?;
    }
    for platform in level::platforms(game.tick) {
        paint(&mut frame, platform.shape, if platform.is_one_way { "-" } else { "=" })?;
    }
    paint(&mut frame, game.hero(), "@")?;
    let help = format!("←→ run  ↑ jump  ↓ stop, then drop  q quit    deaths: {}", game.deaths);
    queue!(frame, MoveTo(0, ROWS), Print(help), Clear(ClearType::UntilNewLine))?;
    stdout().write_all(&frame)?;
    Ok(stdout().flush()?)
}

fn paint(frame: &mut Vec<u8>, shape: Aabb, with: &str) -> Result<()> {
    let characters = |length: Fx| u16::try_from((length * 2).round_to_int());
    let place = MoveTo(characters(shape.min().x)?, shape.center().y.floor_to_int().try_into()?);
    let text = with.repeat(characters(shape.size().x)?.into());
    Ok(queue!(frame, place, Print(text))?)
}
