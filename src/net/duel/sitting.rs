//! A sitting of Duel: who plays whom, and each frame's carrying of words between them.

use std::time::Duration;

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::{
    Pilot,
    host::Match,
    player::Player,
    words::{Debrief, Dossier, Outcome, Reply, Word},
};
use crate::{
    analysis::keeper::Strength,
    board::{News, sighting::DuelSeat},
    level::{Source, fresh_seed},
    net::link::{FromGuest, Link, ToGuest, hang_up_soon},
};

/// Time enough for an answer to leave, and to be sent again if it is lost.
const FAREWELL: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        carry_words
            .after(ServerSystems::Receive)
            .after(ClientSystems::Receive)
            .run_if(resource_exists::<Duel>),
    );
}

#[derive(Resource)]
pub struct Duel {
    text: String,
    pub seed: Option<u64>,
    /// The match is stopped after this many.
    pub turns: Option<u32>,
    /// This machine's. A guest is told which.
    pub seat: DuelSeat,
    pub pilot: Pilot,
    pub rival: Rival,
    /// Of any keeper bot here.
    pub strength: Strength,
    pub stage: Stage,
    /// Who has asked for a rematch: this machine, and its rival.
    pub eager: [bool; 2],
    pub player: Option<Player>,
    pub dossier: Option<Dossier>,
    /// The player has asked for the clock to stop, which it does only against a bot.
    pub is_paused: bool,
    /// How long the sitting's clock has run.
    pub now: Duration,
    referee: Option<Match>,
    to_guest: Vec<Word>,
    to_host: Vec<Reply>,
    told: Vec<DuelNews>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rival {
    Bot,
    Guest,
    Host,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Waiting,
    Playing,
    Ended { debrief: Debrief, at: Duration, heard: bool },
}

/// What has happened to the seat at this machine.
#[derive(Message, Clone, Debug)]
pub enum DuelNews {
    Began,
    Sighted(Vec<News>),
    Rebuked(String),
    Ended(Debrief),
}

impl Duel {
    /// A guest keeps nothing of the level that it was started with.
    pub fn new(source: &Source, seat: DuelSeat, pilot: Pilot, rival: Rival) -> Self {
        let text = if rival == Rival::Host { String::new() } else { source.text().into() };
        Self {
            text,
            seed: None,
            turns: None,
            seat,
            pilot,
            rival,
            strength: default(),
            stage: Stage::Waiting,
            eager: [false; 2],
            player: None,
            dossier: None,
            is_paused: false,
            now: Duration::ZERO,
            referee: None,
            to_guest: Vec::new(),
            to_host: Vec::new(),
            told: Vec::new(),
        }
    }

    /// Against a bot the match starts again on the same dice. A friend gets the new arena in the next one.
    pub fn change_arena(&mut self, source: &Source) {
        if self.rival != Rival::Host {
            self.text = source.text().into();
        }
        if self.rival == Rival::Bot {
            let dossier = self.referee.take().map(|referee| referee.dossier).or(self.dossier.take());
            (self.seed, self.stage) = (dossier.map(|it| it.seed).or(self.seed), Stage::Waiting);
        }
    }

    /// Whether the match has ended, and nothing is left to say about it.
    pub fn is_done(&self, link: &Link) -> bool {
        matches!(self.stage, Stage::Ended { at, heard, .. } if self.now > at + FAREWELL && (heard || *link != Link::Joined))
    }

    /// It begins, with the seats swapped, once both have asked.
    pub fn ask_for_rematch(&mut self) {
        if matches!(self.stage, Stage::Ended { .. })
            && !std::mem::replace(&mut self.eager[0], true)
            && self.rival == Rival::Host
        {
            self.to_host.push(Reply::Again);
        }
    }

    /// A hero whose host vanished without a word was never given the arena.
    pub fn may_finish_against_a_bot(&self) -> bool {
        self.dossier.is_some()
            && matches!(self.stage, Stage::Ended { debrief, .. } if debrief.outcome == Outcome::PeerLeft)
    }

    pub fn finish_against_a_bot(&mut self) -> anyhow::Result<()> {
        let now = self.now;
        let Some(dossier) = self.dossier.clone().filter(|_| self.may_finish_against_a_bot()) else {
            return Ok(());
        };
        self.text = dossier.text.clone();
        let (mut referee, _) = Match::new(dossier, now)?;
        referee.seat_bot(self.seat.other(), self.strength);
        (self.rival, self.stage, self.dossier) = (Rival::Bot, Stage::Playing, None);
        self.deal(referee.tell(None, Vec::new()), now);
        self.referee = Some(referee);
        Ok(())
    }

    fn begin(&mut self, now: Duration) {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        self.seed = self.seed.map(|seed| seed.wrapping_add(1));
        let dossier = Dossier { text: self.text.clone(), seed, orders: Vec::new(), turns: 0 };
        let (mut referee, briefings) =
            Match::new(dossier.clone(), now).expect("the arena was checked on opening");
        self.deal(briefings.map(Word::Briefing), now);
        match (self.rival, self.seat) {
            (Rival::Bot, seat) => referee.seat_bot(seat.other(), self.strength),
            (_, DuelSeat::Hero) => self.to_guest.push(Word::Dossier(dossier)),
            (_, DuelSeat::Keeper) => {}
        }
        self.deal(referee.tell(None, Vec::new()), now);
        self.referee = Some(referee);
    }

    /// One word for each seat.
    fn deal(&mut self, [hero, keeper]: [Word; 2], now: Duration) {
        let (own, other) = if self.seat == DuelSeat::Hero { (hero, keeper) } else { (keeper, hero) };
        self.listen(own, now);
        self.to_guest.extend((self.rival == Rival::Guest).then_some(other));
    }

    fn listen(&mut self, word: Word, now: Duration) {
        let news = self.hear(word, now);
        self.told.extend(news);
    }

    fn end(&mut self, debrief: Debrief, now: Duration) {
        if let Some(referee) = self.referee.take() {
            self.deal([(); 2].map(|()| Word::Dossier(referee.dossier.clone())), now);
        }
        self.deal([(); 2].map(|()| Word::Ending(debrief)), now);
    }

    fn advance(&mut self, link: &Link, replies: Vec<Reply>, now: Duration) {
        let is_manned = self.rival == Rival::Bot || (self.rival == Rival::Guest && *link == Link::Joined);
        let mut rebuke = None;
        for reply in replies {
            match (reply, &mut self.referee, &mut self.stage) {
                (Reply::Order(turn, order), Some(referee), _) => {
                    rebuke = referee.take(self.seat.other(), turn, order).err().or(rebuke)
                }
                (Reply::Heard, _, Stage::Ended { heard, .. }) => *heard = true,
                (Reply::Again, _, Stage::Ended { .. }) => self.eager[1] = true,
                _ => {}
            }
        }
        self.to_guest.extend(rebuke.map(Word::Rebuke));
        match self.stage {
            Stage::Waiting if is_manned => self.begin(now),
            Stage::Ended { .. }
                if is_manned && self.eager[0] && (self.eager[1] || self.rival == Rival::Bot) =>
            {
                self.seat = self.seat.other();
                self.begin(now);
            }
            Stage::Ended { ref mut heard, .. } if self.rival == Rival::Host && !*heard => {
                *heard = true;
                self.to_host.push(Reply::Heard);
            }
            Stage::Waiting | Stage::Playing if *link == Link::PeerLeft && self.rival != Rival::Bot => {
                let turns = self.player.as_ref().map_or(0, |player| player.recollection.last.turn);
                self.end(Debrief { outcome: Outcome::PeerLeft, turns }, now);
            }
            Stage::Playing => self.play(now),
            _ => {}
        }
    }

    fn play(&mut self, now: Duration) {
        let answer = self
            .player
            .as_mut()
            .and_then(|it| Some((it.recollection.last.turn, it.answer(self.pilot, now)?)));
        let Some(referee) = &mut self.referee else {
            return self.to_host.extend(answer.map(|(turn, order)| Reply::Order(turn, order)));
        };
        self.told.extend(
            answer
                .and_then(|(turn, order)| referee.take(self.seat, turn, order).err())
                .map(DuelNews::Rebuked),
        );
        if let Some(debrief) = referee.ending(self.turns) {
            self.end(debrief, now);
        } else if referee.is_due(now) {
            let words = referee.play_turn(now);
            self.deal(words, now);
        }
    }
}

fn carry_words(
    (mut words, mut replies): (MessageReader<Word>, FromGuest<Reply>),
    (link, time): (Res<Link>, Res<Time<Real>>),
    mut duel: ResMut<Duel>,
    mut news: MessageWriter<DuelNews>,
    mut commands: Commands,
) {
    if !(duel.is_paused && duel.rival == Rival::Bot) {
        duel.now += time.delta();
    }
    let now = duel.now;
    for word in words.read() {
        duel.listen(word.clone(), now);
    }
    duel.advance(&link, replies.read().copied().collect(), now);
    news.write_batch(duel.told.drain(..));
    duel.to_host.drain(..).for_each(|reply| _ = commands.write_message(reply));
    duel.to_guest.drain(..).for_each(|word| commands.queue(|world: &mut World| world.tell_guest(word)));
}

/// A host who leaves in mid-match hands it over, so that the guest can finish against a bot.
pub fn abandon(world: &mut World) {
    let Some(duel) = world.remove_resource::<Duel>() else { return };
    if let Some((Stage::Playing, player)) = Some(duel.stage).zip(duel.player) {
        world.write_message(DuelNews::Ended(Debrief {
            outcome: Outcome::Stopped,
            turns: player.recollection.last.turn,
        }));
    }
    if let Some(referee) = duel.referee {
        world.tell_guest(Word::Dossier(referee.dossier));
    }
    hang_up_soon(world);
}
