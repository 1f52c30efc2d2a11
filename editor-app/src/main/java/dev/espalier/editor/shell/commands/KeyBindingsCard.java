package dev.espalier.editor.shell.commands;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.KeyBindings;
import dev.espalier.editor.document.session.PlatformKeys;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.event.EventHandler;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The card on which the user gives commands other keys. */
public final class KeyBindingsCard {
    private static final int WIDTH = 620;
    private static final int PAGE = 10;
    private static final String ADVICE =
            "These are the commands of the tab in front. Choose one, and press its new key.";
    private static final Set<KeyCode> RESERVED = Set.of(KeyCode.TAB, KeyCode.UNDEFINED, KeyCode.F10);

    private final ModalOverlay overlay;
    private final List<EditorCommand> commands;
    private final TextField search = Widgets.textField("Search the commands and keys", "Type a command or a key");
    private final PanelList<EditorCommand> list = new PanelList<>("key-bindings", "Commands", "No command matches.");
    private final Label message = Widgets.note(ADVICE, WIDTH);
    private final EventHandler<KeyEvent> capture = this::captured;
    private final Scene scene;
    private @Nullable EditorCommand waiting;

    private KeyBindingsCard(ModalOverlay overlay, List<EditorCommand> all) {
        this.overlay = overlay;
        scene = overlay.node().getScene();
        Set<String> titles = new HashSet<>();
        commands = all.stream()
                .filter(it -> titles.add(it.title()))
                .sorted(Comparator.comparing(EditorCommand::menu))
                .toList();
    }

    public static void show(ModalOverlay overlay, List<EditorCommand> commands) {
        new KeyBindingsCard(overlay, commands).open();
    }

    private void open() {
        search.textProperty().subscribe(text -> list.offer(matching(text)));
        Widgets.onKey(search, Set.of(KeyCode.ENTER), list::chooseSelected);
        list.steerFrom(search, PAGE);
        list.onChoose(this::await);
        list.setPainter((cell, command) -> {
            HBox row = CommandPalette.row(command);
            row.getChildren().add(0, Widgets.label(CommandMenuBar.name(command.menu()), "command-menu"));
            if (!Objects.equals(command.shortcut(), command.usualShortcut())) {
                row.getChildren().add(2, Widgets.wholeLabel("changed", "muted"));
            }
            cell.setGraphic(row);
            cell.setAccessibleText(command.title());
        });
        list.setPrefSize(WIDTH, Math.min(420, scene.getHeight() - 300));
        VBox body = Widgets.styled(new VBox(search, list, message), "key-bindings");
        scene.addEventFilter(KeyEvent.ANY, capture);
        body.sceneProperty().subscribe((before, now) -> {
            if (now == null) {
                scene.removeEventFilter(KeyEvent.ANY, capture);
            }
        });
        overlay.openForm(
                "Change keys",
                body,
                search,
                onSelected("Change…", this::await),
                onSelected("No key", command -> bind(command, null)),
                onSelected("Usual key", command -> bind(command, command.usualShortcut())),
                Widgets.spacer(),
                Widgets.button("Reset all", () -> {
                    KeyBindings.chosen().set(Map.of());
                    report("Every command has its usual key.");
                }),
                Widgets.styled(Widgets.button("Done", overlay::close), Styles.ACCENT));
    }

    private Button onSelected(String text, Consumer<EditorCommand> action) {
        return Widgets.enabledWhile(
                Widgets.button(
                        text, () -> action.accept(list.getSelectionModel().getSelectedItem())),
                list.getSelectionModel().selectedItemProperty().isNotNull());
    }

    private List<EditorCommand> matching(String typed) {
        String[] words = typed.toLowerCase(Locale.ROOT).split("\\s+", -1);
        return commands.stream()
                .filter(
                        it -> Stream.of(words)
                                .allMatch((it.menu() + " " + it.title() + " " + text(it.shortcut()))
                                        .toLowerCase(Locale.ROOT)::contains))
                .toList();
    }

    private void await(EditorCommand command) {
        waiting = command;
        // The key that ends the wait would otherwise be typed into the search box.
        list.requestFocus();
        message.setText("Press the new key for " + command.shortTitle() + ". Escape leaves it as it is.");
    }

    private void captured(KeyEvent key) {
        EditorCommand command = waiting;
        if (command == null) {
            return;
        }
        key.consume();
        if (key.getEventType() != KeyEvent.KEY_PRESSED || key.getCode().isModifierKey()) {
            return;
        }
        if (key.getCode() == KeyCode.ESCAPE) {
            report(ADVICE);
        } else if (RESERVED.contains(key.getCode())) {
            message.setText("That key cannot run a command. Press another for " + command.shortTitle() + ".");
        } else {
            bind(command, combination(key));
        }
    }

    private void bind(EditorCommand command, @Nullable KeyCombination keys) {
        List<EditorCommand> holders = commands.stream()
                .filter(it -> keys != null && keys.equals(it.shortcut()))
                .toList();
        KeyBindings.bind(command, keys, commands);
        report(command.shortTitle()
                + (keys == null ? " has no key." : " is now " + text(keys) + ".")
                + holders.stream()
                        .filter(it -> it.shortcut() == null)
                        .map(it -> " " + it.shortTitle() + " had that key, and now has none.")
                        .collect(Collectors.joining()));
    }

    private void report(String text) {
        waiting = null;
        message.setText(text);
        list.refresh();
    }

    /** Names Ctrl, or Cmd on macOS, as the usual keys do, so that equal keys compare equal. */
    private static KeyCombination combination(KeyEvent key) {
        boolean mac = PlatformKeys.isMac();
        return new KeyCodeCombination(
                key.getCode(),
                held(key.isShiftDown()),
                held(mac && key.isControlDown()),
                held(key.isAltDown()),
                held(!mac && key.isMetaDown()),
                held(key.isShortcutDown()));
    }

    private static KeyCombination.ModifierValue held(boolean down) {
        return down ? KeyCombination.ModifierValue.DOWN : KeyCombination.ModifierValue.UP;
    }

    private static String text(@Nullable KeyCombination keys) {
        return keys == null ? "" : keys.getDisplayText();
    }
}
