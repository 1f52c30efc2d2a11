package dev.espalier.reflect.internal.migration;

import dev.espalier.reflect.internal.values.kinds.TypeMatching;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A type as a file describes it, paired with its current description. */
public record TypeEvolution(TypeDef stored, TypeDef current) {
    /**
     * A component type, and then each of its parts that still exists.
     */
    public static List<TypeEvolution> all(TypeDef stored, TypeDef current, Schema saved, Schema today) {
        List<TypeEvolution> all = new ArrayList<>(List.of(new TypeEvolution(stored, current)));
        for (TypeDef part : ReachableTypes.from(saved, List.of(stored))) {
            TypeDef successor = successorOf(part, today);
            if (successor != null && !part.name().equals(stored.name())) {
                all.add(new TypeEvolution(part, successor));
            }
        }
        return all;
    }

    /** Finds the current type by full name, then former name, then unique short name. */
    public static @Nullable TypeDef successorOf(TypeDef stored, Schema today) {
        return TypeMatching.find(today, stored.name());
    }

    private boolean isDescribed() {
        return stored.form() != TypeDef.Form.UNTYPED && current.form() != TypeDef.Form.UNTYPED;
    }

    /** Whether the values were saved by a later version of the type. */
    public boolean isSavedByNewerVersion() {
        return isDescribed() && stored.version() > current.version();
    }

    /** The versions from which the game's own code must migrate the values, in order. */
    public List<Integer> migrations() {
        return current.migrations().stream()
                .filter(from -> isDescribed() && from >= stored.version())
                .toList();
    }

    /** Whether the version was raised with no migration, which marks added and removed fields as intended. */
    boolean skipsVersion() {
        return isDescribed()
                && (long) current.version() - stored.version() > migrations().size();
    }

    /** Whether migrating the values needs the game's code, so that no tool can do it. */
    public boolean needsTheGame() {
        return isSavedByNewerVersion() || !migrations().isEmpty();
    }

    /**
     * The game's types that a file can be loaded against with no classes. The others, and those that hold them, must keep
     * the file's own descriptions: a new version number on old values would make the game skip its migration.
     */
    public static List<TypeDef> loadable(Schema saved, Collection<TypeDef> game) {
        Schema today = Schema.of(game);
        List<TypeDef> blocked = new ArrayList<>();
        for (TypeDef stored : saved.types()) {
            TypeDef current = successorOf(stored, today);
            if (current != null && new TypeEvolution(stored, current).needsTheGame()) {
                blocked.add(current);
            }
        }
        return game.stream()
                .filter(type -> blocked.isEmpty()
                        || ReachableTypes.from(today, List.of(type)).stream().noneMatch(blocked::contains))
                .toList();
    }

    public String versions() {
        return stored.shortName() + " was saved at version " + stored.version() + " and is now at " + current.version();
    }

    /** Whether some value may have to be converted, which could round it. */
    public boolean retypes() {
        return isDescribed()
                && (!stored.kind().equals(current.kind())
                        || stored.fields().stream().anyMatch(field -> {
                            FieldDef now = current.fieldKnownAs(field.name());
                            return now != null && !now.kind().equals(field.kind());
                        }));
    }

    /** Every difference that affects the stored form, in words. Tooltips, ranges and defaults do not. */
    public List<String> differences() {
        List<String> found = new ArrayList<>();
        if (!isDescribed()) {
            return found;
        }
        String name = current.shortName();
        if (!stored.name().equals(current.name())) {
            found.add(stored + " is now " + current);
        }
        if (stored.version() != current.version()) {
            found.add(versions());
        }
        if (stored.form() != current.form() || !stored.kind().equals(current.kind())) {
            found.add(name + " is stored in another form");
            return found;
        }
        members(names(stored), names(current), found);
        for (FieldDef field : stored.fields()) {
            FieldDef now = current.fieldKnownAs(field.name());
            if (now != null && !now.kind().equals(field.kind())) {
                found.add(name + "." + now.name() + " was " + field.kind() + " and is now " + now.kind());
            }
        }
        return found;
    }

    /** Assets are left out, since a game registers them at run time. */
    private static List<String> names(TypeDef type) {
        return switch (type.form()) {
            case STRUCT -> type.fields().stream().map(FieldDef::name).toList();
            case ENUM -> type.constants();
            case SEALED ->
                type.cases().stream()
                        .map(name -> name.substring(name.lastIndexOf('.') + 1))
                        .toList();
            default -> List.of();
        };
    }

    private void members(List<String> before, List<String> after, List<String> found) {
        String owner = current.shortName() + ".";
        List<String> kept = new ArrayList<>();
        for (String name : before) {
            FieldDef field = current.fieldKnownAs(name);
            String now = after.contains(name) ? name : field != null ? field.name() : current.constantKnownAs(name);
            if (now != null) {
                kept.add(now);
            }
            if (!Objects.equals(now, name)) {
                found.add(owner + name + (now == null ? " was removed" : " is now " + now));
            }
        }
        after.stream().filter(name -> !kept.contains(name)).forEach(name -> found.add(owner + name + " was added"));
        if (!after.stream().filter(kept::contains).toList().equals(kept)) {
            found.add(current.shortName() + " was reordered");
        }
    }
}
