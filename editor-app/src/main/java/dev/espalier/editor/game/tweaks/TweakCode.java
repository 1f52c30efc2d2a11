package dev.espalier.editor.game.tweaks;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectChild;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPage;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSummary;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes tweaks as assignments, to be pasted where the game makes those objects. */
final class TweakCode {
    /** The languages. */
    enum Language {
        JAVA,
        KOTLIN
    }

    /** The classes of libGDX whose state is reached through getters and setters. */
    private static final Pattern HAS_ACCESSORS =
            Pattern.compile("com\\.badlogic\\.gdx\\.(physics\\.box2d|scenes\\.scene2d)\\..*"
                    + "|com\\.badlogic\\.gdx\\.graphics\\.g2d\\.(Animation|Sprite|TextureAtlas\\.AtlasSprite)"
                    + "|dev\\.espalier\\.inspector\\.internal\\..*");

    /** A setter, and its two properties. */
    private static final List<List<String>> SPRITE_PAIRS = List.of(
            List.of("setSize", "width", "height"),
            List.of("setScale", "scaleX", "scaleY"),
            List.of("setOrigin", "originX", "originY"));

    private static final Pattern NAME = Pattern.compile("[A-Za-z_$][\\w$]*");

    private final boolean java;
    private final List<String> lines = new ArrayList<>();

    private TweakCode(Language language) {
        java = language == Language.JAVA;
    }

    static String of(List<TweakRow> rows, Language language) {
        TweakCode code = new TweakCode(language);
        String query = null;
        for (TweakRow row : rows) {
            Tweak tweak = row.tweak();
            if (!Objects.equals(tweak.query(), query)) {
                code.comment(tweak.query() == null ? "Once:" : "For each entity that matches: " + tweak.query());
            }
            query = tweak.query();
            code.write(tweak, row.places);
        }
        return String.join("\n", code.lines) + "\n";
    }

    private void write(Tweak tweak, List<ObjectPage> places) {
        Value value = Objects.requireNonNull(tweak.value());
        List<FieldPath.Step> steps = tweak.path().steps();
        List<String> types = new ArrayList<>(
                places.stream().map(page -> page.summary().type()).toList());
        ObjectPage leaf = places.size() > steps.size() ? places.get(steps.size()) : null;
        String root = Objects.requireNonNullElse(tweak.root(), "");
        String start;
        if (ObjectMessages.isEntity(root)) {
            String component =
                    steps.get(0) instanceof FieldPath.Key key ? key.name().split("#", 2)[0] : "";
            start = variable(component);
            steps = steps.subList(1, steps.size());
            types = types.isEmpty() ? types : types.subList(1, types.size());
            if (steps.isEmpty()) {
                comment((value.isNull() ? "Remove its " : "Give it a ") + component);
                if (value.isNull()) {
                    return;
                }
            }
        } else if (root.startsWith(ObjectMessages.STATIC)) {
            start = withoutPackage(root.substring(ObjectMessages.STATIC.length()));
        } else {
            start = variable(root.substring(root.indexOf(':') + 1));
        }
        if (value instanceof Value.Struct struct && isFields(struct, leaf)) {
            List<FieldPath.Step> above = steps;
            List<String> owners = types;
            struct.fields()
                    .forEach((name, part) ->
                            assign(start, new FieldPath(above).key(name).steps(), owners, part, childOf(leaf, name)));
        } else {
            assign(start, steps, types, value, leaf == null ? null : leaf.summary());
        }
    }

    private static boolean isFields(Value.Struct struct, @Nullable ObjectPage leaf) {
        return struct.fields().keySet().stream()
                        .allMatch(name -> NAME.matcher(name).matches() && !name.startsWith("$"))
                && (leaf == null || !isMap(leaf.summary().type()));
    }

    private static @Nullable ObjectSummary childOf(@Nullable ObjectPage page, String name) {
        return page == null
                ? null
                : page.children().stream()
                        .filter(child -> child.name().equals(name))
                        .map(ObjectChild::summary)
                        .findFirst()
                        .orElse(null);
    }

    /** {@code owners} has the type of the object that each step is taken in, as far as that is known. */
    private void assign(
            String start, List<FieldPath.Step> steps, List<String> owners, Value value, @Nullable ObjectSummary leaf) {
        String literal = literal(value, leaf);
        if (literal == null || steps.isEmpty()) {
            comment(start + (steps.isEmpty() ? "" : "." + new FieldPath(steps)) + " = " + value);
            return;
        }
        String target = start;
        for (int i = 0; i < steps.size(); i++) {
            String owner = i < owners.size() ? owners.get(i) : "";
            FieldPath.Step step = steps.get(i);
            boolean isVector = i == steps.size() - 2
                    && i + 1 < owners.size()
                    && owners.get(i + 1).endsWith(".Vector2");
            if (HAS_ACCESSORS.matcher(owner).matches() && isVector && step instanceof FieldPath.Key vector) {
                // The getter gives a copy.
                String old = read(target, owner, step);
                String parts = steps.get(i + 1).equals(new FieldPath.Key("x"))
                        ? literal + ", " + old + ".y"
                        : old + ".x, " + literal;
                statement(setter(target, owner, vector.name(), (java ? "new " : "") + "Vector2(" + parts + ")"));
                return;
            }
            if (i == steps.size() - 1) {
                statement(written(target, owner, step, literal));
            }
            target = read(target, owner, step);
        }
    }

    private String read(String target, String owner, FieldPath.Step step) {
        String key = keyOf(owner, step);
        if (key != null) {
            return java && !owner.endsWith("[]") ? target + ".get(" + key + ")" : target + "[" + key + "]";
        }
        String name = ((FieldPath.Key) step).name();
        return HAS_ACCESSORS.matcher(owner).matches()
                ? target + ".get" + capitalized(name.equals("fixtures") ? "fixtureList" : name) + "()"
                : target + "." + name;
    }

    private String written(String target, String owner, FieldPath.Step step, String literal) {
        String key = keyOf(owner, step);
        if (key != null && java && !owner.endsWith("[]")) {
            return target + (step instanceof FieldPath.Key ? ".put(" : ".set(") + key + ", " + literal + ")";
        }
        return key == null && HAS_ACCESSORS.matcher(owner).matches()
                ? setter(target, owner, ((FieldPath.Key) step).name(), literal)
                : read(target, owner, step) + " = " + literal;
    }

    private static String setter(String target, String owner, String property, String argument) {
        // A sprite sets these only in pairs.
        for (List<String> pair : owner.endsWith("Sprite") ? SPRITE_PAIRS : List.<List<String>>of()) {
            if (pair.indexOf(property) > 0) {
                return target + "." + pair.get(0)
                        + pair.stream()
                                .skip(1)
                                .map(it -> it.equals(property) ? argument : target + ".get" + capitalized(it) + "()")
                                .collect(Collectors.joining(", ", "(", ")"));
            }
        }
        return switch (property) {
            case "position" -> target + ".setTransform(" + argument + ", " + target + ".getAngle())";
            case "angle" -> target + ".setTransform(" + target + ".getPosition(), " + argument + ")";
            default -> target + ".set" + capitalized(property) + "(" + argument + ")";
        };
    }

    /** The index or the map's key that a step stands for; null for a field. */
    private @Nullable String keyOf(String owner, FieldPath.Step step) {
        if (step instanceof FieldPath.Index index) {
            return Integer.toString(index.position());
        }
        String name = ((FieldPath.Key) step).name();
        return isMap(owner) || !NAME.matcher(name).matches() ? quoted(name, '"') : null;
    }

    private static boolean isMap(String type) {
        return type.matches("(java\\.util|com\\.badlogic\\.gdx\\.utils)\\..*Map.*");
    }

    /** Null for a value that no literal stands for. Where the type is unknown, a fraction is taken for a float. */
    private @Nullable String literal(Value value, @Nullable ObjectSummary leaf) {
        String kind = leaf == null || leaf.form() == null ? "" : leaf.form().kind();
        if (value.isNull() || value instanceof Value.Bool) {
            return value.toString();
        }
        if (value instanceof Value.Text text) {
            return switch (kind) {
                case ObjectMessages.ENUM ->
                    withoutPackage(Objects.requireNonNull(leaf).type()) + "." + text.value();
                case "char" -> quoted(text.value(), '\'');
                case "", "string" -> quoted(text.value(), '"');
                default -> null;
            };
        }
        if (!(value instanceof Num number) || !Double.isFinite(number.asDouble())) {
            return null;
        }
        return switch (kind) {
            case "float" -> Float.toString((float) number.asDouble()).replaceFirst("\\.0$", "") + "f";
            case "double" -> Double.toString(number.asDouble());
            case "long" -> number.asLong() + "L";
            default -> number + (number.toString().matches("-?\\d+") ? "" : "f");
        };
    }

    private String quoted(String text, char mark) {
        StringBuilder out = new StringBuilder().append(mark);
        text.chars().forEach(c -> {
            if (c == mark || c == '\\' || (c == '$' && !java && mark == '"')) {
                out.append('\\').append((char) c);
            } else if (c == '\n' || c == '\r') {
                out.append(c == '\n' ? "\\n" : "\\r");
            } else {
                out.append(Character.isISOControl(c) ? String.format(Locale.ROOT, "\\u%04x", c) : (char) c);
            }
        });
        return out.append(mark).toString();
    }

    private void statement(String text) {
        lines.add(text + (java ? ";" : ""));
    }

    /** Java reads a Unicode escape in a comment too, where it could end the line. */
    private void comment(String text) {
        lines.add("// " + text.replaceAll("\\R", " ").replaceAll("\\\\+(?=u)", "\\\\ "));
    }

    private static String withoutPackage(String type) {
        return type.replaceFirst("^([a-z_][\\w$]*\\.)+", "");
    }

    private static String variable(String type) {
        String name = type.substring(type.lastIndexOf('.') + 1).replaceAll("[^\\w$]", "");
        return name.isEmpty() ? "it" : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    private static String capitalized(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
}
