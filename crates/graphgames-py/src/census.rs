//! Censuses and sequences.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use graphgames_core::text::printable_json;
use graphgames_workbench::census::{self, Settings};
use graphgames_workbench::sequence::{self, Family};
use graphgames_workbench::service::batch::{self, Detail, Reported, Request};
use pyo3::prelude::*;

use crate::calls::{self, Limits, NotFoundError, PATIENCE, bad_input, failed, interruptibly, lock, parse, warn};
use crate::cluster;
use crate::memory::Watch;

/// A row's line, its text, its counts, outcome and value, and its answer as JSON; or else why it is bad.
type Row = (u64, String, Option<(u32, u32, String, Option<u32>)>, String);

#[pyclass(frozen)]
pub(crate) struct Census(Mutex<Option<census::Census>>, Watch);

/// The keyword arguments of `batch` that say which rows are wanted, and how.
#[derive(serde::Deserialize)]
struct Selection {
    conditions: Vec<String>,
    shard: Option<String>,
    is_summary: bool,
    threads: usize,
}

impl Census {
    fn with<T: Send>(&self, py: Python, work: impl FnOnce(&mut census::Census) -> PyResult<T> + Send) -> PyResult<T> {
        py.detach(|| work(lock(&self.0).as_mut().ok_or_else(|| bad_input("the census has been closed"))?))
    }
}

#[pymethods]
impl Census {
    #[new]
    fn new(
        py: Python,
        plan: calls::Asked,
        selection: &str,
        file: Option<PathBuf>,
        store: Option<(PathBuf, Vec<OsString>)>,
        limits: Limits,
        pool: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let Selection { conditions, shard, is_summary, threads } = parse(selection)?;
        let conditions = conditions.iter().map(|text| text.parse()).collect::<Result<_, _>>().map_err(bad_input)?;
        let detail = if is_summary { Detail::Summary } else { Detail::Answers };
        let request = Request::new(calls::plan(plan)?, conditions, detail).map_err(bad_input)?;
        let shard = shard.map(|text| text.parse()).transpose().map_err(bad_input)?;
        let (Limits(memory, timeout), pool) = (limits, pool.map(cluster::pool));
        let ((store, helper), watch) = (store.unzip(), Watch::new()?);
        let settings = Settings { memory, timeout, threads, shard, store, helper, pool };
        interruptibly(py, move |_| {
            let file = file.map(open).transpose()?;
            let mut census = census::Census::new(request, settings).map_err(failed)?;
            file.map_or(Ok(()), |(file, name)| census.read_from(Box::new(file), &name)).map_err(failed)?;
            Ok(Self(Some(census).into(), watch))
        })
    }

    fn has_room(&self, py: Python) -> PyResult<bool> {
        self.with(py, |census| Ok(census.has_room()))
    }

    fn feed(&self, py: Python, lines: &[u8], is_last: bool) -> PyResult<()> {
        self.with(py, |census| {
            census.feed(lines).and_then(|()| if is_last { census.end_input() } else { Ok(()) }).map_err(failed)
        })
    }

    /// The rows that are ready to be reported, with the last line that is done; or `None` at the end.
    fn step(&self, py: Python, may_wait: bool) -> PyResult<Option<(Vec<Row>, u64)>> {
        self.1.check()?;
        self.with(py, |census| {
            let rows = census.step(PATIENCE * u32::from(may_wait)).map_err(failed)?;
            census.take_warning().iter().for_each(|text| warn(text));
            Ok(rows.map(|rows| (rows.into_iter().map(plain).collect(), census.tally().last_line)))
        })
    }

    /// As JSON, and as a table.
    fn summary(&self, py: Python) -> PyResult<(String, Vec<String>)> {
        self.with(py, |census| Ok((census.tally().summary.to_json(), census.tally().summary.explain())))
    }

    /// Saves, and stops the workers.
    fn close(&self, py: Python) -> PyResult<()> {
        py.detach(|| lock(&self.0).take().map_or(Ok(()), |mut census| census.save()).map_err(failed))
    }
}

/// A row with no answer is given like any other, since Python has no notices that would tell of it.
fn plain(Reported { row: batch::Row { line, graph, result }, .. }: Reported) -> Row {
    match result {
        Ok(batch::Solved { vertices, edges, outcome, grundy, answer }) => {
            let answer = answer.map(|fields| fields.to_json()).unwrap_or_default();
            (line, graph, Some((vertices, edges, outcome.into(), grundy)), answer)
        }
        Err(why) => (line, graph, None, why),
    }
}

fn open(path: PathBuf) -> PyResult<(File, String)> {
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Ok((file, name)),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            Err(NotFoundError::new_err(format!("{name}: {error}")))
        }
        Err(error) => Err(bad_input(format_args!("{name}: {error}"))),
    }
}

/// Returns how many answers were added.
#[pyfunction]
pub(crate) fn merge(py: Python, target: PathBuf, sources: Vec<PathBuf>, helper: Vec<OsString>) -> PyResult<u64> {
    interruptibly(py, move |_| census::merge(&target, &sources, Some(&helper)).map(|done| done.added).map_err(failed))
}

/// The whole life of the helper process in which our SQLite runs.
#[pyfunction]
pub(crate) fn keep_stores() -> PyResult<()> {
    Ok(census::keep_stores()?)
}

/// A family's name, its ranges, and its graphs if a function made them.
type Members = (String, Vec<String>, Option<Vec<Py<crate::graph::Graph>>>);

#[pyclass(frozen)]
pub(crate) struct Sequence(Arc<sequence::Sequence>);

impl Sequence {
    fn with<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&sequence::Sequence) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let table = self.0.clone();
        interruptibly(py, move |_| work(&table))
    }
}

#[pymethods]
impl Sequence {
    #[new]
    fn new(
        py: Python,
        plan: calls::Asked,
        members: Members,
        prove: bool,
        conjecture: Option<&str>,
        threads: usize,
        limits: Limits,
    ) -> PyResult<Self> {
        let (plan, (family, ranges, graphs)) = (calls::plan(plan)?, members);
        let family = Family::new(&family, &ranges, &plan).and_then(|family| match graphs {
            Some(graphs) => family.of_graphs(graphs.iter().map(|graph| graph.get().0.clone()).collect()),
            None => Ok(family),
        });
        let family = family
            .and_then(|family| family.asked_by(crate::graph::FROM_PYTHON).proving(prove).testing(conjecture, &plan))
            .map_err(bad_input)?;
        interruptibly(py, move |cancel| {
            let (budget, report) =
                (limits.budget(cancel), &mut |_: &_, _: &dyn Fn() -> String| std::ops::ControlFlow::Continue(()));
            sequence::tabulate(&plan, &family, threads, &budget, &mut (), report)
                .map(|table| Self(table.into()))
                .map_err(bad_input)
        })
    }

    fn to_json(&self, py: Python) -> PyResult<String> {
        self.with(py, |table| Ok(printable_json(&table.to_json()).into()))
    }

    fn to_csv(&self, py: Python) -> PyResult<String> {
        self.with(py, |table| Ok(table.to_csv()))
    }

    fn to_latex(&self, py: Python) -> PyResult<String> {
        self.with(py, |table| Ok(table.to_latex()))
    }

    fn recurrence(&self, py: Python, is_latex: bool) -> PyResult<String> {
        self.with(py, move |table| table.recurrence(is_latex).map_err(bad_input))
    }

    fn proof(&self, py: Python) -> PyResult<Vec<u8>> {
        self.with(py, |table| table.proof().map_err(bad_input))
    }

    fn to_b_file(&self, py: Python) -> PyResult<String> {
        self.with(py, |table| table.to_b_file().map_err(bad_input))
    }

    fn explain(&self, py: Python) -> PyResult<Vec<String>> {
        self.with(py, |table| Ok(table.explain()))
    }

    fn figure(&self, py: Python, drawing: crate::graph::Drawing) -> PyResult<String> {
        self.with(py, move |table| drawing.of(table))
    }
}
