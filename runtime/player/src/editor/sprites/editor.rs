//! What keys and the pointer do in the sprite editor.

use kart8_console::Overlay;

use super::controls::{self, Action, HELP};
use super::state::{NAVIGATOR, SWATCHES, State};
use super::view;
use crate::editor::drawing::block::Block;
use crate::editor::drawing::grid::{Grid, SPRITES, TILE, sprite_at};
use crate::editor::drawing::navigator::next_block;
use crate::editor::drawing::painter::{LARGEST_PEN, Operation};
use crate::editor::drawing::tool::Tool;
use crate::editor::drawing::{flags, relocation};
use crate::editor::kind::TabKind;
use crate::editor::tab::{HelpSection, PointerEvent, Tab, TabContext, View};
use crate::editor::widget::{Hint, Rect, action_at, hint_at};
use crate::input::{KeyPress, MouseButton, Point};
use crate::ui::Handled;

pub struct SpriteEditor {
    state: State,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
enum Drag {
    Painting,
    Panning { from: Point, area: Rect },
    Choosing,
    ChoosingBlock { from: Point },
    Moving { from: Point },
}

impl SpriteEditor {
    pub fn new() -> Self {
        Self { state: State::new(), drag: None }
    }

    fn perform(&mut self, action: Action, context: &mut TabContext) {
        let state = &mut self.state;
        match action {
            Action::Choose(tool) => state.painter.tool = tool,
            Action::Operate(operation) => state.painter.operate(operation, state.area, context),
            Action::PenSize(size) => state.painter.pen_size = size.clamp(1, LARGEST_PEN),
            Action::NextColour(by) => {
                state.painter.brush = Block::single(state.colour().wrapping_add_signed(by) % SWATCHES);
            }
            Action::NextSprite(direction) => {
                let size = Rect { width: state.area.width / TILE, height: state.area.height / TILE, ..state.sprites() };
                state.choose_sprites(next_block(size, direction));
            }
            Action::Zoom(side) => {
                let side = side.clamp(TILE, Grid::Sheet.bounds().width);
                state.set_area(Rect { width: side, height: side, ..state.area });
            }
            Action::ToggleFilling => state.painter.toggle_filling(),
            Action::ToggleGrid => state.shows_grid = !state.shows_grid,
            Action::ToggleWidth => state.is_wide = !state.is_wide,
            Action::ToggleHex => state.numbering.toggle(),
            Action::ToggleFlag(flag) => {
                flags::toggle(context.document.data_mut(), &flags::sprites_in(state.sprites()), flag);
            }
            Action::CycleFollowing => state.following = state.following.next(),
            Action::StartAnimationHere => state.animation.start_at(state.sprites()),
            Action::ChangeLength(by) => {
                state.animation.change_length(by);
                state.animation.follow(state.sprites());
            }
            Action::ChangeSpeed(by) => state.animation.change_speed(by),
            Action::TogglePlaying => state.animation.is_playing = !state.animation.is_playing,
            Action::ToggleOnionSkin => state.animation.shows_onion_skin = !state.animation.shows_onion_skin,
        }
    }

    /// The pixel under the pointer stays in view.
    fn zoom_at_pointer(&mut self, direction: i8, context: &mut TabContext) {
        let pixel = self.state.pixel_at(context.input.pointer);
        self.perform(Action::zoom(&self.state, direction), context);
        if let Some(pixel) = pixel {
            let area = self.state.area;
            let whole_areas = |distance: i32| distance.div_euclid(area.width) * area.width;
            self.state.set_area(area.moved(whole_areas(pixel.x - area.x), whole_areas(pixel.y - area.y)));
        }
    }

    fn press(&mut self, button: MouseButton, context: &mut TabContext) -> Option<Drag> {
        let pointer = context.input.pointer;
        let tool = self.state.painter.tool.in_effect(button, context.input);
        if let Some(action) = action_at(&controls::buttons(&self.state, context.document.data()), pointer) {
            self.perform(action, context);
        } else if let Some(colour) = self.state.colour_at(pointer) {
            self.state.painter.brush = Block::single(colour);
        } else if let Some((_, frame)) = self.frame_at(pointer) {
            self.state.choose_sprites(frame);
        } else if self.state.is_on_navigator(pointer) {
            return Some(self.press_navigator(context));
        } else if self.state.projection().window.contains(pointer) && tool == Tool::Pan {
            return Some(Drag::Panning { from: pointer, area: self.state.area });
        } else if let Some(pixel) = self.state.pixel_at(pointer) {
            self.state.painter.begin(tool, pixel, self.state.area, context);
            return Some(Drag::Painting);
        }
        None
    }

    fn press_navigator(&mut self, context: &mut TabContext) -> Drag {
        let from = NAVIGATOR.place_at(context.input.pointer);
        let modifiers = context.input.modifiers();
        if modifiers.shift {
            self.state.choose_sprites(Rect::spanning(from, from));
            return Drag::ChoosingBlock { from };
        }
        if !modifiers.ctrl || !self.state.sprites().contains(from) {
            self.choose_at(from);
        }
        if modifiers.ctrl { Drag::Moving { from } } else { Drag::Choosing }
    }

    /// A square keeps its size, and any other block goes back to one sprite.
    fn choose_at(&mut self, place: Point) {
        let area = self.state.area;
        let side = if area.width == area.height { area.width / TILE } else { 1 };
        self.state.choose_sprites(Rect::new(place.x, place.y, side, side));
    }

    fn drag(&mut self, drag: Drag, context: &mut TabContext) {
        let pointer = context.input.pointer;
        let projection = self.state.projection();
        let place = NAVIGATOR.place_at(pointer);
        match drag {
            Drag::Painting => self.state.painter.extend(projection.cell_at(pointer), context),
            Drag::Panning { from, area } => {
                let x = (from.x - pointer.x) / projection.scale;
                let y = (from.y - pointer.y) / projection.scale;
                self.state.set_area(area.moved(x, y));
            }
            Drag::Choosing => self.choose_at(place),
            Drag::ChoosingBlock { from } => self.state.choose_sprites(Rect::spanning(from, place)),
            Drag::Moving { from } => {
                let moved = self.state.sprites().moved(place.x - from.x, place.y - from.y);
                self.state.destination = Some(moved.kept_in(SPRITES));
            }
        }
    }

    fn release(&mut self, context: &mut TabContext) {
        self.drag = None;
        self.state.painter.end();
        let from = self.state.sprites();
        let Some(to) = self.state.destination.take().filter(|to| *to != from) else { return };
        match relocation::move_sprites(context.document.data_mut(), from, to.corner(), self.state.following.cells()) {
            Ok(changed_cells) => {
                self.state.choose_sprites(to);
                context.say(relocation::report(to.corner(), changed_cells));
            }
            Err(cause) => context.session.events().warn(format!("not moved: {cause}")),
        }
    }

    /// The frame of the animation whose picture is under `point`, with its index.
    fn frame_at(&self, point: Point) -> Option<(usize, Rect)> {
        let mut frames = self.state.animation.frames().into_iter().enumerate();
        frames.find(|(index, _)| !self.state.is_wide && view::film_rect(*index).contains(point))
    }

    fn subject(&self) -> Rect {
        self.state.painter.selected().unwrap_or(self.state.area)
    }
}

impl Tab for SpriteEditor {
    fn kind(&self) -> TabKind {
        TabKind::Sprites
    }

    fn key(&mut self, press: KeyPress, context: &mut TabContext) -> Handled {
        if self.drag.is_some() {
            return Handled::No;
        }
        let Some(action) = Action::of(press, &self.state) else { return self.state.painter.key(press) };
        if !press.is_repeat || action.repeats() {
            self.perform(action, context);
        }
        Handled::Yes
    }

    fn pointer(&mut self, event: PointerEvent, context: &mut TabContext) {
        match (event, self.drag) {
            (PointerEvent::Down(button), _) => self.drag = self.press(button, context),
            (PointerEvent::Drag(_), Some(drag)) => self.drag(drag, context),
            (PointerEvent::Up(_), _) => self.release(context),
            (PointerEvent::Wheel(turn), None) => self.zoom_at_pointer(turn, context),
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Overlay, view: &View) {
        view::draw(&self.state, canvas, view);
    }

    fn hint(&self, view: &View) -> Option<Hint> {
        let state = &self.state;
        let pointer = view.input.pointer;
        if let Some(pixel) = state.pixel_at(pointer) {
            let tool = state.painter.tool.in_effect(view.input.button.unwrap_or(MouseButton::Left), view.input);
            let Hint { text, key } = tool.hint(Grid::Sheet);
            let colour = Grid::Sheet.get(view.data, pixel);
            Some(Hint::new(format!("x {:<3} y {:<3} colour {colour:<2}   {text}", pixel.x, pixel.y), key))
        } else if state.is_on_navigator(pointer) {
            let sprite = state.numbering.show(sprite_at(NAVIGATOR.place_at(pointer)));
            Some(Hint::new(format!("sprite {sprite:<4} shift-drag chooses a block, ctrl-drag moves it"), "q w"))
        } else if let Some(colour) = state.colour_at(pointer) {
            Some(Hint::new(format!("colour {colour}"), "1 2"))
        } else if let Some((index, _)) = self.frame_at(pointer) {
            Some(Hint::new(format!("frame {} of the animation", index + 1), "q w"))
        } else {
            hint_at(&controls::buttons(state, view.data), pointer)
        }
    }

    fn help(&self) -> &'static [HelpSection] {
        HELP
    }

    fn copy(&mut self, context: &mut TabContext) -> Option<String> {
        Some(self.state.painter.copy(context.document.data(), self.subject()))
    }

    fn cut(&mut self, context: &mut TabContext) -> Option<String> {
        let text = self.copy(context);
        self.perform(Action::Operate(Operation::Clear), context);
        text
    }

    fn paste(&mut self, text: &str, context: &mut TabContext) -> Result<(), String> {
        let corner = self.subject().corner();
        let painter = &mut self.state.painter;
        painter.paste(text, corner, context.document.data_mut())?;
        // A part of a sprite is about to be put in its place, and whole sprites are about to be painted on.
        let area = self.state.area;
        if painter.selected().is_some_and(|pasted| pasted.within(area) == area) {
            painter.selection = None;
        } else {
            painter.tool = Tool::Select;
        }
        Ok(())
    }
}
