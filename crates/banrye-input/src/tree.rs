//! The shape of a binary tree, and the two ways in which a list of values gives one.

use std::ops::Range;

use crate::input::Input;
use crate::math::Num;
use crate::model::Tree;

/// Nodes are numbered by their place in the list.
#[derive(Clone)]
pub(crate) struct Shape {
    pub(crate) root: Option<usize>,
    pub(crate) children: Vec<[Option<usize>; 2]>,
}

impl Shape {
    /// The shape of the tree whose nodes are these items of its list.
    pub(crate) fn of(tree: &Tree, input: &Input, nodes: Range<usize>) -> Self {
        match tree.gaps {
            Some(gaps) => Self::of_gaps(&input.values[gaps][nodes]),
            None => Self::of_insertions(&input.values[tree.values][nodes]),
        }
    }

    /// The nodes come level by level, each after so many empty places. Every shape has exactly one such list.
    pub(crate) fn of_gaps(gaps: &[Num]) -> Self {
        let (mut children, mut place) = (vec![[None; 2]; gaps.len()], 0);
        for (node, gap) in gaps.iter().enumerate().skip(1) {
            place += gap.index();
            children[place / 2][place % 2] = Some(node);
            place += 1;
        }
        Self { root: (!gaps.is_empty()).then_some(0), children }
    }

    /// The search tree that these values make when they are inserted in order.
    fn of_insertions(values: &[Num]) -> Self {
        let mut rising: Vec<usize> = (0..values.len()).collect();
        rising.sort_by_key(|&node| &values[node]);
        // Inserting one by one would take quadratic time on a sorted list. Here each node joins the right edge
        // below the nodes that came before it, and takes the later ones as its left subtree.
        let (mut children, mut edge) = (vec![[None; 2]; values.len()], Vec::<usize>::new());
        for node in rising {
            while let Some(later) = edge.pop_if(|last| *last > node) {
                children[node][0] = Some(later);
            }
            edge.last().inspect(|&&parent| children[parent][1] = Some(node));
            edge.push(node);
        }
        Self { root: edge.first().copied(), children }
    }

    /// Its places level by level, without the empty ones at the end.
    pub(crate) fn levels(&self) -> Vec<Option<usize>> {
        let (mut places, mut next) = (vec![self.root], 0);
        while let Some(&place) = places.get(next) {
            places.extend(place.into_iter().flat_map(|node| self.children[node]));
            next += 1;
        }
        while places.pop_if(|place| place.is_none()).is_some() {}
        places
    }
}
