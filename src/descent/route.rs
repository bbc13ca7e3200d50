//! The stops of a run, and which leads to which. The seed alone settles them.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize};

use crate::{
    level::descent::{Act, Descent, Encounter, HallPlan, StopKind, StopPlan},
    pieces::Dice,
};

/// The rows of stops from the first to the last. A run makes one stop in each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Route(pub Vec<Vec<Stop>>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    /// Its act's place in the descent.
    pub act: usize,
    pub kind: StopKind,
    /// Its place among the act's halls, or among the descent's events. A shop or a camp has 0.
    pub plan: usize,
}

/// Where a stop is in a route. Both count from 0, and the upper stairs lead to the lower lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub depth: usize,
    pub lane: usize,
}

impl Route {
    /// No hall comes twice in an act, and no event twice in a run, until all the others have come.
    pub(super) fn draw(descent: &Descent, dice: &mut Dice) -> Self {
        let mut rows = Vec::new();
        let mut unused = BTreeMap::<StopKind, Vec<usize>>::new();
        for (number, act) in descent.acts.iter().enumerate() {
            unused.retain(|&kind, _| kind == StopKind::Event);
            for plans in &act.route {
                let mut stop = |&plan: &StopPlan| {
                    let kind = act.kind_of(plan);
                    let plan = match plan {
                        StopPlan::Named(place) => place,
                        StopPlan::Any(kind) => {
                            let unused = unused.entry(kind).or_default();
                            if unused.is_empty() {
                                *unused = plans_for(kind, act, descent);
                            }
                            unused.swap_remove(dice.below(unused.len()))
                        }
                    };
                    Stop { act: number, kind, plan }
                };
                let mut row: Vec<_> = plans.iter().map(&mut stop).collect();
                dice.shuffle(&mut row);
                rows.push(row);
            }
        }
        Self(rows)
    }

    pub fn stop_at(&self, Place { depth, lane }: Place) -> Stop {
        self.0[depth][lane]
    }

    /// Lists the stops that this one leads to: none from the last row, and otherwise one or two.
    pub fn exits(&self, from: Place) -> Vec<Place> {
        self.lanes_below(from).map(|lane| Place { depth: from.depth + 1, lane }).collect()
    }

    /// The exits of a row's stops are spread evenly over the next row.
    fn lanes_below(&self, Place { depth, lane }: Place) -> Range<usize> {
        let below = self.0.get(depth + 1).map_or(0, Vec::len);
        if below <= 2 {
            return 0..below;
        }
        let first = lane * (below - 2) / (self.0[depth].len() - 1).max(1);
        first..first + 2
    }

    /// Lists the depths that belong to this act.
    pub fn depths_of(&self, act: usize) -> Range<usize> {
        let first_of = |act| self.0.partition_point(|row| row[0].act < act);
        first_of(act)..first_of(act + 1)
    }

    /// Whether this is a route that could have been drawn for that descent.
    pub(super) fn fits(&self, descent: &Descent) -> bool {
        let plans: Vec<_> = descent
            .acts
            .iter()
            .enumerate()
            .flat_map(|(act, own)| own.route.iter().map(move |row| (act, row)))
            .collect();
        let is_sound = |stop: &Stop| match stop.hall(descent) {
            Some(hall) => hall.kind == stop.kind,
            None => stop.encounter(descent).is_some(),
        };
        let fits_its_plan = |(row, &(act, plan)): (&Vec<Stop>, &(usize, &Vec<StopPlan>))| {
            let is_planned =
                |stop: &Stop| plan.iter().any(|&own| descent.acts[act].kind_of(own) == stop.kind);
            row.len() == plan.len()
                && row.iter().all(|stop| stop.act == act && is_planned(stop) && is_sound(stop))
        };
        self.0.len() == plans.len() && self.0.iter().zip(&plans).all(fits_its_plan)
    }
}

fn plans_for(kind: StopKind, act: &Act, descent: &Descent) -> Vec<usize> {
    match kind {
        StopKind::Hall | StopKind::Lair | StopKind::Boss => act.halls_to_draw(kind),
        StopKind::Event => (0..descent.events.len()).collect(),
        StopKind::Shop | StopKind::Camp => vec![0],
    }
}

impl Stop {
    pub fn hall(self, descent: &Descent) -> Option<&HallPlan> {
        descent.acts.get(self.act)?.halls.get(self.plan).filter(|_| self.kind.is_a_hall())
    }

    pub fn encounter(self, descent: &Descent) -> Option<&Encounter> {
        match self.kind {
            StopKind::Hall | StopKind::Lair | StopKind::Boss => None,
            StopKind::Shop => descent.shop.as_ref(),
            StopKind::Camp => descent.camp.as_ref(),
            StopKind::Event => descent.events.get(self.plan),
        }
    }

    pub fn name(self, descent: &Descent) -> &str {
        let of_an_encounter = || self.encounter(descent).map(|encounter| &encounter.name);
        self.hall(descent).map(|hall| &hall.name).or_else(of_an_encounter).map_or("", String::as_str)
    }
}
