//! Runs timely's workers across the processes, and brings each row to the worker that its content belongs to.

use std::sync::Arc;

use differential_dataflow::AsCollection;
use hornbeam_eval::machine::Share;
use hornbeam_eval::store::Row;
use hornbeam_runtime::{Exhausted, Interner, Table};
use rustc_hash::FxHashMap;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{AllocatorBuilder, Hooks, WorkerGuards};
use timely::container::CapacityContainerBuilder;
use timely::dataflow::channels::pact::{Exchange, Pipeline};
use timely::dataflow::operators::Operator;
use timely::worker::Worker;

use super::link::{Frame, Tunnel};
use super::packet::{Packet, Translator};
use super::shape::Shapes;
use super::{Cluster, SHORTAGES};
use crate::{Rows, Time};

/// Rows for one worker, and their round.
type Parcel = (usize, Time, Packet);

type Batches<T> = CapacityContainerBuilder<Vec<T>>;

/// How one stratum is spread over a cluster.
#[derive(Clone)]
pub struct Spread {
    pub(super) cluster: Arc<Cluster>,
    pub(super) shapes: Arc<Shapes>,
    pub(super) interner: Arc<Interner>,
}

impl Spread {
    pub(super) fn translator(&self) -> Translator {
        Translator::new(self.shapes.clone(), self.interner.clone())
    }

    /// The part among all processes of the worker that has `local` within this one.
    pub fn share(&self, local: Share) -> Share {
        let Cluster { process, threads, ref links, .. } = *self.cluster;
        Share { worker: process * threads + local.worker, workers: links.len() * threads }
    }

    /// Starts this process's workers, connected to those of the others.
    pub fn execute<T: Send + 'static>(
        &self,
        work: impl Fn(&mut Worker) -> T + Send + Sync + 'static,
    ) -> Result<WorkerGuards<T>, String> {
        let (Cluster { process, threads, links, .. }, hooks) = (&*self.cluster, Hooks::default());
        let local = ProcessBuilder::new_typed_vector(*threads, hooks.refill.clone(), None);
        let tunnels = links.iter().map(|link| link.clone().map(Tunnel::new)).collect();
        let (builders, guard) = initialize_networking_from_sockets(local, tunnels, *process, *threads, hooks)
            .map_err(|error| error.to_string())?;
        let builders = builders.into_iter().map(AllocatorBuilder::Tcp).collect();
        timely::execute::execute_from(builders, Box::new(guard), timely::WorkerConfig::default(), work)
    }

    /// Tells the other processes, whose workers would otherwise wait for ours.
    pub fn stop(&self, exhausted: Exhausted) {
        let code = Vec::from_iter(SHORTAGES.iter().position(|&other| other == exhausted).map(|code| code as u8));
        self.cluster.links.iter().flatten().for_each(|link| link.send(Frame::Stop, &code));
    }

    /// Brings the rows of a table that agree in `key` to one worker. Rows only ever appear, so no counts are sent.
    pub fn route<'scope>(&self, rows: Rows<'scope>, table: usize, key: Vec<usize>) -> Rows<'scope> {
        let Cluster { process, threads, ref links, .. } = *self.cluster;
        let workers = (links.len() * threads) as u64;
        let (columns, mut translator) = (self.shapes.derived[table].clone(), self.translator());
        let parcels = rows.inner.unary::<Batches<Parcel>, _, _, _>(Pipeline, "Pack", |_, _| {
            move |input, output| {
                input.for_each_stamp(|capability, batches| {
                    let mut sorted = FxHashMap::default();
                    for (row, time, _) in batches.flat_map(std::mem::take) {
                        let hash = translator.hash(key.iter().map(|&column| (&columns[column], &row[column])));
                        let place = sorted.entry(((hash % workers) as usize, time));
                        place.or_insert_with(|| Table::new(columns.len())).push(&row);
                    }
                    let mut session = output.session(&capability);
                    for ((worker, time), rows) in sorted {
                        let is_local = worker / threads == process;
                        let packet = if is_local { Packet::verbatim(&rows) } else { translator.pack(&columns, &rows) };
                        session.give((worker, time, packet));
                    }
                });
            }
        });
        let (columns, translator) = (self.shapes.derived[table].clone(), self.translator());
        let to_worker = Exchange::new(|parcel: &Parcel| parcel.0 as u64);
        let arrived = parcels.unary::<Batches<(Row, Time, isize)>, _, _, _>(to_worker, "Unpack", |_, _| {
            move |input, output| {
                input.for_each_stamp(|capability, batches| {
                    let mut session = output.session(&capability);
                    for (_, time, packet) in batches.flat_map(std::mem::take) {
                        let rows = translator.unpack(&columns, packet);
                        session.give_iterator(rows.rows().map(|row| (Row::from_slice(row), time, 1)));
                    }
                });
            }
        });
        arrived.as_collection()
    }
}
