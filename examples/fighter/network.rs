//! Two peers in one process, which know of each other only by UDP.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use ggrs::{
    DesyncDetection, GgrsEvent, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};

use super::rollback::{Config, Timeline};
use super::rules::Fight;
use super::script;

/// Loopback is too quick to need a rollback, so what arrives is held back for this many polls.
const LAG: usize = 4;
/// Far under a sixtieth of a second, since nobody is watching.
const TICK: Duration = Duration::from_millis(1);
const PATIENCE: Duration = Duration::from_secs(30);

/// The socket that comes with ggrs listens on every interface. This one is on loopback alone.
struct Link {
    socket: UdpSocket,
    held: VecDeque<Vec<(SocketAddr, Message)>>,
}

impl Link {
    fn bind() -> Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, held: vec![Vec::new(); LAG].into() })
    }
}

/// A packet that fails is as good as lost, and ggrs sends it again.
impl NonBlockingSocket<SocketAddr> for Link {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        let packet = serde_json::to_vec(message).expect("a message is plain data");
        if let Err(error) = self.socket.send_to(&packet, to) {
            eprintln!("cannot send to {to}: {error}");
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut packet, mut arrived) = ([0; 4096], Vec::new());
        loop {
            match self.socket.recv_from(&mut packet) {
                Ok((length, from)) => match serde_json::from_slice(&packet[..length]) {
                    Ok(message) => arrived.push((from, message)),
                    Err(error) => eprintln!("cannot read a packet from {from}: {error}"),
                },
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => break eprintln!("cannot receive: {error}"),
            }
        }
        self.held.push_back(arrived);
        self.held.pop_front().unwrap_or_default()
    }
}

struct Peer {
    player: u8,
    session: P2PSession<Config>,
    timeline: Timeline,
}

impl Peer {
    fn new(player: u8, link: Link, other: SocketAddr) -> Result<Self> {
        let session = SessionBuilder::new()
            .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
            .with_disconnect_timeout(PATIENCE)
            .add_player(PlayerType::Local, player.into())?
            .add_player(PlayerType::Remote(other), (1 - player).into())?
            .start_p2p_session(link)?;
        Ok(Self { player, session, timeline: Timeline::new() })
    }

    fn tick(&mut self, seed: u64) -> Result<()> {
        if self.session.current_state() == SessionState::Running {
            let input = script::input(seed, self.player, self.session.current_frame().try_into()?);
            self.session.add_local_input(self.player.into(), input)?;
            self.timeline.handle(self.session.advance_frame()?, Fight::advance)?;
        } else {
            self.session.poll_remote_clients();
        }
        for event in self.session.events() {
            match event {
                GgrsEvent::DesyncDetected { frame, .. } => bail!("desync on frame {frame}"),
                GgrsEvent::Disconnected { addr } => bail!("lost the peer at {addr}"),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Plays until both peers have every input for `frames` frames, and gives those frames.
pub fn play(seed: u64, frames: u32) -> Result<[Timeline; 2]> {
    let (a, b) = (Link::bind()?, Link::bind()?);
    let (at_a, at_b) = (a.socket.local_addr()?, b.socket.local_addr()?);
    let mut peers = [Peer::new(0, a, at_b)?, Peer::new(1, b, at_a)?];

    let (last, started) = (i32::try_from(frames)?, Instant::now());
    while peers.iter().any(|peer| peer.session.confirmed_frame() < last) {
        for peer in &mut peers {
            peer.tick(seed)?;
            let has_met = peer.session.current_state() == SessionState::Running;
            ensure!(has_met || started.elapsed() < PATIENCE, "{at_a} and {at_b} cannot meet");
        }
        std::thread::sleep(TICK);
    }
    Ok(peers.map(|Peer { mut timeline, .. }| {
        timeline.history.truncate(frames as usize);
        timeline
    }))
}
