mod missing;
mod tags;
