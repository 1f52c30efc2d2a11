package dev.espalier.editor.game.tweaks;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPage;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** A tweak in a list, whose query the user may change. */
public final class TweakRow {
    final BooleanProperty ticked = new SimpleBooleanProperty(true);

    /** The query or the root. */
    final StringProperty address;

    /** How many entities match, or how the game has fared with it. */
    final StringProperty remark = new SimpleStringProperty("");

    /** The root and each step of the path as the game described them, for writing code; empty if it has not. */
    List<ObjectPage> places = List.of();

    private final Tweak first;

    TweakRow(Tweak tweak) {
        first = tweak;
        address = new SimpleStringProperty(Objects.requireNonNullElse(tweak.query(), tweak.root()));
    }

    public Tweak tweak() {
        return first.query() == null ? first : new Tweak(address.get().strip(), null, first.path(), first.value());
    }

    /** Whether this tweak writes all that another does. */
    static boolean covers(Tweak wide, Tweak narrow) {
        int depth = wide.path().steps().size();
        return Objects.equals(wide.query(), narrow.query())
                && Objects.equals(wide.root(), narrow.root())
                && narrow.path().steps().size() >= depth
                && narrow.path().prefix(depth).equals(wide.path());
    }
}
