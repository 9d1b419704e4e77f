//! Cycles in a graph whose nodes are numbers.

/// The strongly connected components, each after all that it leads to (Tarjan). It doesn't recurse,
/// since a chain of classes may be of any length.
pub(super) fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const DONE: usize = usize::MAX;
    // A node's place on `open`, from 1, lowered to the lowest place that it leads back to.
    let mut low = vec![0; edges.len()];
    let (mut open, mut all) = (Vec::new(), Vec::new());
    for root in 0..edges.len() {
        let mut path: Vec<(usize, usize, usize)> = Vec::new();
        let mut entering = (low[root] == 0).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                low[node] = open.len();
                path.push((node, open.len(), 0));
            }
            let Some((node, place, next)) = path.last_mut() else { break };
            match edges[*node].get(*next) {
                Some(&target) if low[target] == 0 => entering = Some(target),
                Some(&target) => {
                    low[*node] = low[*node].min(low[target]);
                    *next += 1;
                }
                None => {
                    if low[*node] == *place {
                        let mut component = open.split_off(*place - 1);
                        component.iter().for_each(|it| low[*it] = DONE);
                        component.sort_unstable();
                        all.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::components;

    #[test]
    fn a_cycle_is_one_component_after_what_it_needs() {
        let edges = [vec![1], vec![2], vec![3, 1], vec![], vec![0, 4, 3]];
        assert_eq!(components(&edges), [vec![3], vec![1, 2], vec![0], vec![4]]);
    }

    #[test]
    fn a_long_chain_needs_no_stack() {
        let ring: Vec<Vec<usize>> = (1..=200_000).map(|it| vec![it % 200_000]).collect();
        assert_eq!(components(&ring).len(), 1);
    }
}
