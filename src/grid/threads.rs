//! Lending independent parts of the work to the caller's job system.

/// A part of some work, which may run on any thread. See [`Grid::with_threads`](crate::Grid::with_threads).
pub type Job<'a> = &'a mut (dyn FnMut() + Send);

/// Fewer items than this are done sooner than another thread could be woken.
const LEAST_TO_SPLIT: usize = 2048;

/// How many threads some work may be split among, and how to reach them.
#[derive(Clone, Copy)]
pub struct Threads {
    pub count: u16,
    /// Runs two jobs, at once if it can, and returns when both are done.
    pub join: Option<fn(Job<'_>, Job<'_>)>,
}

impl Threads {
    pub const ONE: Self = Self { count: 1, join: None };

    /// Two teams, the larger first, if work on this many items is worth splitting.
    /// On bare metal none is, so that no flash goes on it.
    #[inline]
    pub fn teams(self, items: usize) -> Option<[Self; 2]> {
        let is_worth_it = !crate::IS_BARE_METAL && self.count > 1 && items >= LEAST_TO_SPLIT;
        let counts = [self.count.div_ceil(2), self.count / 2];
        is_worth_it.then(|| counts.map(|count| Self { count, ..self }))
    }

    /// How much of `amount` falls to `team`, which is some of these threads.
    #[inline]
    pub fn portion(self, team: Self, amount: usize) -> usize {
        amount.checked_div(self.count.into()).unwrap_or_default() * usize::from(team.count)
    }

    /// What two jobs return. One that the job system did not run is run here.
    pub fn both<A: Send, B: Send>(
        self,
        mut first: impl FnMut() -> A + Send,
        mut second: impl FnMut() -> B + Send,
    ) -> (A, B) {
        let (mut a, mut b) = (None, None);
        if let Some(join) = self.join {
            let mut first_once = || _ = a.get_or_insert_with(&mut first);
            join(&mut first_once, &mut || _ = b.get_or_insert_with(&mut second));
        }
        (a.unwrap_or_else(first), b.unwrap_or_else(second))
    }

    /// Gives `work` each thread's part of `items`, and where that starts, counting from `start`.
    #[inline]
    pub fn each_part<T: Send>(
        self,
        start: usize,
        items: &mut [T],
        work: &(impl Fn(usize, &mut [T]) + Sync),
    ) {
        if let Some([first, second]) = self.teams(items.len())
            && let middle = self.portion(first, items.len())
            && let Some((left, right)) = items.split_at_mut_checked(middle)
        {
            self.both(
                || first.each_part(start, left, work),
                || second.each_part(start + middle, right, work),
            );
        } else {
            work(start, items);
        }
    }
}
