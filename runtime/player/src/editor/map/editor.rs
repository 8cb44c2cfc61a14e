//! What keys and the pointer do in the map editor.

use kart8_console::Overlay;

use super::camera;
use super::controls::{self, Action, HELP};
use super::state::{PAGE_ROWS, State, Surface};
use super::view;
use crate::editor::drawing::block::Block;
use crate::editor::drawing::grid::{Grid, TILE, UPPER_MAP, sprite_at};
use crate::editor::drawing::navigator::next_block;
use crate::editor::drawing::painter::Operation;
use crate::editor::drawing::projection::Projection;
use crate::editor::drawing::tool::Tool;
use crate::editor::drawing::{clipboard, flags, relocation};
use crate::editor::kind::TabKind;
use crate::editor::layout::GAME;
use crate::editor::tab::{HelpSection, PointerEvent, Tab, TabContext, View};
use crate::editor::widget::{Hint, Rect, action_at, hint_at};
use crate::input::{KeyPress, MouseButton, Point};
use crate::ui::Handled;

/// How far an arrow pans, in pixels of the canvas.
const PAN_STEP: i32 = 32;
const NO_MAP_IN_GAME: &str = "the game shows no cell of the map here";

pub struct MapEditor {
    state: State,
    drag: Option<Drag>,
    /// The brush to go back to from the eraser.
    brush_before_eraser: Option<Block>,
    /// The view to go back to from that of the whole map.
    view_before_overview: Option<Projection>,
    /// Sprites that have been cut, and the text that went to the clipboard. They stay where they are until that is pasted.
    cut_sprites: Option<(Rect, String)>,
}

#[derive(Clone, Copy)]
enum Drag {
    Painting(Surface),
    Panning { from: Point, origin: Point },
    Choosing { from: Point },
}

impl MapEditor {
    pub fn new() -> Self {
        Self {
            state: State::new(),
            drag: None,
            brush_before_eraser: None,
            view_before_overview: None,
            cut_sprites: None,
        }
    }

    fn perform(&mut self, action: Action, context: &mut TabContext) {
        let state = &mut self.state;
        let window = state.projection.window;
        match action {
            Action::Choose(tool) => state.painter.tool = tool,
            Action::Operate(operation) => self.operate(operation, context),
            Action::NextTile(direction) => state.choose_sprites(next_block(state.sprites(), direction)),
            Action::ToggleEraser if state.painter.brush.cells() == [0] => {
                state.painter.brush = self.brush_before_eraser.take().unwrap_or(Block::single(1));
            }
            Action::ToggleEraser => {
                self.brush_before_eraser = Some(std::mem::replace(&mut state.painter.brush, Block::single(0)));
            }
            Action::TurnPage(first_row) => state.navigator.first_row = first_row,
            Action::Zoom(direction) => {
                let pointer = context.input.pointer;
                self.view_before_overview = None;
                state.zoom(direction, if window.contains(pointer) { pointer } else { window.centre() });
            }
            Action::ToggleOverview => match self.view_before_overview.take() {
                Some(projection) => state.projection = projection,
                None => {
                    self.view_before_overview = Some(state.projection);
                    state.projection = Projection::fitting(Grid::Map.bounds(), window);
                }
            },
            Action::JumpToCamera => match camera::view(context.session) {
                Some(seen) => state.centre_on(seen),
                None => context.say("the game shows no part of the map"),
            },
            Action::ToggleFollowing => state.follows_camera = !state.follows_camera,
            Action::ToggleFilling => state.painter.toggle_filling(),
            Action::ToggleGrid => state.shows_grid = !state.shows_grid,
            Action::ToggleFlags => state.shows_flags = !state.shows_flags,
            Action::ToggleHex => state.numbering.toggle(),
            Action::ToggleFlag(flag) => flags::toggle(context.document.data_mut(), state.painter.brush.cells(), flag),
        }
    }

    /// With nothing selected the arrows pan, and the rest would do too much.
    fn operate(&mut self, operation: Operation, context: &mut TabContext) {
        match (self.state.painter.selected(), operation) {
            (Some(selected), _) => self.state.painter.operate(operation, selected, context),
            (None, Operation::Shift(by)) => {
                let origin = self.state.projection.origin;
                self.pan_to(Point { x: origin.x - by.x * PAN_STEP, y: origin.y - by.y * PAN_STEP });
            }
            (None, _) => context.say("select some cells first"),
        }
    }

    fn pan_to(&mut self, origin: Point) {
        self.state.follows_camera = false;
        self.state.set_origin(origin);
    }

    fn press(&mut self, button: MouseButton, context: &mut TabContext) -> Option<Drag> {
        let state = &mut self.state;
        let pointer = context.input.pointer;
        let tool = state.painter.tool.in_effect(button, context.input);
        if let Some(action) = action_at(&controls::buttons(state, context.document.data()), pointer) {
            self.perform(action, context);
        } else if state.navigator.window.contains(pointer) {
            let from = state.navigator.place_at(pointer);
            state.choose_sprites(Rect::spanning(from, from));
            return Some(Drag::Choosing { from });
        } else if tool == Tool::Pan {
            let panning = Drag::Panning { from: pointer, origin: state.projection.origin };
            return state.projection.window.contains(pointer).then_some(panning);
        } else if let Some((cell, surface)) = state.cell_at(pointer, context.session) {
            let visible = state.projection_of(surface, context.session)?.visible();
            state.painter.begin(tool, cell, visible, context);
            return Some(Drag::Painting(surface));
        } else if GAME.contains(pointer) {
            context.say(NO_MAP_IN_GAME);
        }
        None
    }

    fn drag(&mut self, drag: Drag, context: &mut TabContext) {
        let state = &mut self.state;
        let pointer = context.input.pointer;
        match drag {
            Drag::Painting(surface) => {
                if let Some(projection) = state.projection_of(surface, context.session) {
                    state.painter.extend(projection.cell_at(pointer), context);
                }
            }
            Drag::Panning { from, origin } => {
                self.pan_to(Point { x: origin.x + pointer.x - from.x, y: origin.y + pointer.y - from.y });
            }
            Drag::Choosing { from } => state.choose_sprites(Rect::spanning(from, state.navigator.place_at(pointer))),
        }
    }

    fn release(&mut self) {
        if self.state.painter.picking().is_some() {
            self.state.show_brush();
        }
        self.state.painter.end();
        self.drag = None;
    }

    fn copy_sprites(&self, context: &TabContext) -> String {
        let pixels = Block::copy(Grid::Sheet, context.document.data(), self.state.sprites().scaled(TILE));
        clipboard::write(Grid::Sheet, &pixels)
    }

    fn move_sprites(&mut self, from: Rect, context: &mut TabContext) -> Result<(), String> {
        let to = self.state.sprites().corner();
        let cells = self.state.painter.selected().unwrap_or(UPPER_MAP);
        let changed_cells = relocation::move_sprites(context.document.data_mut(), from, to, cells)?;
        self.cut_sprites = None;
        self.state.choose_sprites(Rect { x: to.x, y: to.y, ..from });
        context.say(relocation::report(to, changed_cells));
        Ok(())
    }
}

impl Tab for MapEditor {
    fn kind(&self) -> TabKind {
        TabKind::Map
    }

    fn key(&mut self, press: KeyPress, context: &mut TabContext) -> Handled {
        if self.drag.is_some() {
            return Handled::No;
        }
        let Some(action) = Action::of(press) else { return self.state.painter.key(press) };
        if !press.is_repeat || action.repeats() {
            self.perform(action, context);
        }
        Handled::Yes
    }

    fn pointer(&mut self, event: PointerEvent, context: &mut TabContext) {
        match (event, self.drag) {
            (PointerEvent::Down(button), _) => self.drag = self.press(button, context),
            (PointerEvent::Drag(_), Some(drag)) => self.drag(drag, context),
            (PointerEvent::Up(_), _) => self.release(),
            (PointerEvent::Wheel(turn), None) if self.state.navigator.window.contains(context.input.pointer) => {
                self.perform(Action::TurnPage(if turn > 0 { 0 } else { PAGE_ROWS }), context);
            }
            (PointerEvent::Wheel(turn), None) => self.perform(Action::Zoom(turn), context),
            _ => {}
        }
    }

    fn tick(&mut self, view: &View) {
        if self.state.follows_camera
            && self.drag.is_none()
            && let Some(seen) = camera::view(view.session)
        {
            self.state.centre_on(seen);
        }
    }

    fn draw(&self, canvas: &mut Overlay, view: &View) {
        view::draw(&self.state, canvas, view);
    }

    fn hint(&self, view: &View) -> Option<Hint> {
        let state = &self.state;
        let pointer = view.input.pointer;
        if let Some((cell, surface)) = state.cell_at(pointer, view.session) {
            let tool = state.painter.tool.in_effect(view.input.button.unwrap_or(MouseButton::Left), view.input);
            let Hint { mut text, key } = tool.hint(Grid::Map);
            if surface == Surface::Game && view.session.map_draws().is_empty() {
                text = "the game is not calling map(), so this goes by its camera".to_owned();
            }
            let tile = state.numbering.show(Grid::Map.get(view.data, cell));
            Some(Hint::new(format!("x {:<3} y {:<2} tile {tile:<4}  {text}", cell.x, cell.y), key))
        } else if state.navigator.window.contains(pointer) {
            let tile = state.numbering.show(sprite_at(state.navigator.place_at(pointer)));
            Some(Hint::new(format!("tile {tile:<4} drag to paint with several"), "q w"))
        } else if GAME.contains(pointer) {
            Some(Hint::new(NO_MAP_IN_GAME, ""))
        } else {
            hint_at(&controls::buttons(state, view.data), pointer)
        }
    }

    fn help(&self) -> &'static [HelpSection] {
        HELP
    }

    /// With no cells selected, it copies the brush's sprites.
    fn copy(&mut self, context: &mut TabContext) -> Option<String> {
        self.cut_sprites = None;
        Some(match self.state.painter.selected() {
            Some(selected) => self.state.painter.copy(context.document.data(), selected),
            None => self.copy_sprites(context),
        })
    }

    fn cut(&mut self, context: &mut TabContext) -> Option<String> {
        let text = self.copy(context)?;
        if self.state.painter.selected().is_some() {
            self.operate(Operation::Clear, context);
        } else {
            self.cut_sprites = Some((self.state.sprites(), text.clone()));
            context.say("choose where the sprites go, and press ctrl-v");
        }
        Some(text)
    }

    fn paste(&mut self, text: &str, context: &mut TabContext) -> Result<(), String> {
        if let Some((sprites, cut)) = &self.cut_sprites
            && cut == text
        {
            return self.move_sprites(*sprites, context);
        }
        if clipboard::read(Grid::Sheet, text).is_ok() {
            return Err("those are pixels, which go into the sprite editor".to_owned());
        }
        let state = &mut self.state;
        let under_pointer = state.cell_at(context.input.pointer, context.session).map(|(cell, _)| cell);
        let in_view = state.projection.visible().within(Grid::Map.bounds());
        let corner = under_pointer.unwrap_or(state.painter.selected().unwrap_or(in_view).corner());
        state.painter.paste(text, corner, context.document.data_mut())?;
        state.painter.tool = Tool::Select;
        Ok(())
    }

    fn paints_on_game(&self) -> bool {
        true
    }
}
