mod breakpoints;
mod inspection;
mod reloading;
mod rig;
mod stepping;
mod undisturbed;
mod watches;
