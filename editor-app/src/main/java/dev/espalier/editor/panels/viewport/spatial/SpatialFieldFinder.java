package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.editor.panels.viewport.spatial.SpatialField.Figure;
import dev.espalier.editor.panels.viewport.spatial.SpatialField.Origin;
import dev.espalier.reflect.annotation.Spatial;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a type's spatial fields: by the user's choice, else by their declaration, else by their names and types. */
final class SpatialFieldFinder {
    private static final int MAX_DEPTH = 3;
    private static final Pattern PLACE = words("target|destination|dest|goal|home|spawn|point|waypoint|checkpoint"
            + "|anchor|exit|entrance|start|end|post|muzzle|offset");
    private static final Pattern NO_PLACE = words("velocity|velocities|speed|direction|dir|normal|normals|force|forces"
            + "|scale|size|sizes|texture|uv|uvs|region|source|frame|viewport|scissor|scissors|tmp|temp|corner|blur");
    private static final Pattern ROUTE = words("path|patrol|route|waypoints");
    private static final Pattern OUTLINE = words("polygon|area|zone|vertices|outline|hull");
    private static final Pattern DISTANCE =
            Pattern.compile("(.* )?radius|((sight|vision|view|aggro|attack|chase|detection|hearing|trigger) )?range");
    private static final Pattern RELATIVE = words("offset|offsets|local|relative|muzzle");

    private final Schema schema;
    private final ViewportMapping mapping;
    private final Value.Struct choices;
    private final Map<String, List<SpatialField>> found = new HashMap<>();

    /** Takes the user's choices, as {@link SpatialFieldChoices} keeps them. */
    SpatialFieldFinder(Schema schema, ViewportMapping mapping, Value.Struct choices) {
        this.schema = schema;
        this.mapping = mapping;
        this.choices = choices;
    }

    private static Pattern words(String alternatives) {
        return Pattern.compile("(.* )?(" + alternatives + ")( .*)?");
    }

    /** The fields of a component, by the name that it has in an entity's details. */
    List<SpatialField> of(String component) {
        return found.computeIfAbsent(component, name -> {
            List<SpatialField> fields = new ArrayList<>();
            TypeDef type = schema.find(name);
            if (type != null && !type.isHidden()) {
                collect(type, type, FieldPath.root(), fields);
            }
            return fields;
        });
    }

    @Nullable
    SpatialField at(String component, FieldPath path) {
        return of(component).stream()
                .filter(field -> field.slot().path().equals(path))
                .findFirst()
                .orElse(null);
    }

    /** The components that have a field which the viewport would draw. */
    List<String> components(Predicate<SpatialField> wanted) {
        return schema.types().stream()
                .map(schema::nameOf)
                .filter(name ->
                        of(name).stream().anyMatch(field -> field.origin() != Origin.SHAPE && wanted.test(field)))
                .toList();
    }

    /** The forms that a field's type allows. There are none if its declaration or the mapping gives it its meaning. */
    List<Spatial.Form> possibleForms(String component, FieldPath path) {
        TypeDef root = schema.find(component);
        TypeDef holder = root;
        FieldDef field = null;
        for (FieldPath.Step step : path.steps()) {
            field = holder != null && step instanceof FieldPath.Key key ? holder.field(key.name()) : null;
            holder = field == null ? null : struct(field.kind());
        }
        if (root == null
                || field == null
                || field.spatialForm() != null
                || path.steps().size() > MAX_DEPTH
                || TypeNames.isBuiltIn(root.name())
                || !mappedAt(root, path).isEmpty()) {
            return List.of();
        }
        Kind kind = field.kind();
        return Stream.of(Spatial.Form.values())
                .filter(form -> figureOf(form, kind) != null)
                .toList();
    }

    private void collect(TypeDef root, TypeDef holder, FieldPath above, List<SpatialField> fields) {
        for (FieldDef field : holder.fields()) {
            FieldPath path = above.key(field.name());
            SpatialField spatial = field.isHidden() ? null : describe(root, field, path);
            TypeDef inner = struct(field.kind());
            if (spatial != null) {
                fields.add(spatial);
            } else if (inner != null
                    && !field.isHidden()
                    && field.spatialForm() == null
                    && path.steps().size() < MAX_DEPTH
                    // The fields of a library's class, such as a polygon's vertices, depend on one another.
                    && !inner.name().startsWith("com.badlogic.")
                    && !inner.name().startsWith("ldtk.data.")) {
                collect(root, inner, path, fields);
            }
        }
    }

    private @Nullable SpatialField describe(TypeDef root, FieldDef field, FieldPath path) {
        String component = schema.nameOf(root);
        Map<MappedAspect, AspectField> mapped = mappedAt(root, path);
        boolean standard = TypeNames.isBuiltIn(root.name());
        if (standard || !mapped.isEmpty()) {
            boolean polygon = mapped.containsKey(MappedAspect.POLYGON);
            boolean outline = polygon
                    || mapped.containsKey(MappedAspect.PATH)
                    || (standard
                            && root.shortName().equals("Shape")
                            && field.name().equals("points"));
            return outline
                    ? make(component, path, field, polygon ? Spatial.Form.AREA : Spatial.Form.PATH, Origin.SHAPE, true)
                    : null;
        }
        Spatial.Form declared = field.spatialForm();
        if (declared != null) {
            return make(component, path, field, declared, field.isRelative() ? Origin.ENTITY : Origin.LEVEL, true);
        }
        if (choices.get(ValueTrees.place(component, path)) instanceof Value.Struct choice) {
            Origin origin = choice.get("relative").equals(Value.of(true)) ? Origin.ENTITY : Origin.LEVEL;
            return make(component, path, field, SpatialFieldChoices.formOf(choice), origin, true);
        }
        String name =
                field.name().replaceAll("(?<=[a-z0-9])(?=[A-Z])|_", " ").strip().toLowerCase(Locale.ROOT);
        Spatial.Form guess = guess(name, field.kind());
        Origin origin = RELATIVE.matcher(name).matches()
                ? Origin.ENTITY
                : guess == Spatial.Form.AREA ? Origin.UNKNOWN : Origin.LEVEL;
        return make(component, path, field, guess, origin, false);
    }

    /** The aspects that the mapping reads from this field or from inside it. */
    private Map<MappedAspect, AspectField> mappedAt(TypeDef root, FieldPath path) {
        Map<MappedAspect, AspectField> aspects = new EnumMap<>(MappedAspect.class);
        for (ViewportMapping.Type type : mapping.types()) {
            if (root.equals(schema.find(type.name()))) {
                aspects.putAll(type.slots());
            }
        }
        int depth = path.steps().size();
        aspects.values()
                .removeIf(slot -> slot.path().steps().size() < depth
                        || !slot.path().prefix(depth).equals(path));
        return aspects;
    }

    /** A vector is as often a velocity or a size as a place, so a single one must be named as a place. */
    private Spatial.Form guess(String name, Kind kind) {
        Kind bare = schema.bare(kind);
        if (NO_PLACE.matcher(name).matches()) {
            return Spatial.Form.NONE;
        }
        if (bare instanceof Kind.ListOf list) {
            return OUTLINE.matcher(name).matches()
                    ? Spatial.Form.AREA
                    : ROUTE.matcher(name).matches() && !KindQueries.isWhole(schema.bare(list.item()))
                            ? Spatial.Form.PATH
                            : axisOf(list.item()) == null
                                    ? Spatial.Form.NONE
                                    : name.startsWith("spawn") ? Spatial.Form.POINT : Spatial.Form.PATH;
        }
        if (KindQueries.isNumber(bare)) {
            return DISTANCE.matcher(name).matches() ? Spatial.Form.RADIUS : Spatial.Form.NONE;
        }
        if (figureOf(Spatial.Form.AREA, kind) != null) {
            return Spatial.Form.AREA;
        }
        return PLACE.matcher(name).matches() ? Spatial.Form.POINT : Spatial.Form.NONE;
    }

    private @Nullable SpatialField make(
            String component, FieldPath path, FieldDef field, Spatial.Form form, Origin origin, boolean declared) {
        Figure figure = figureOf(form, field.kind());
        if (figure == null) {
            return null;
        }
        Kind bare = schema.bare(field.kind());
        Kind item = bare instanceof Kind.ListOf list ? schema.bare(list.item()) : bare;
        String axis = Objects.requireNonNullElse(axisOf(item), "");
        TypeDef point = struct(item);
        FieldDef x = point == null ? null : point.field(axis + "x");
        // Points that count cells cannot be drawn without the size of a cell.
        if (!((x == null ? item : schema.bare(x.kind())) instanceof Kind.Scalar number)
                || (!axis.isEmpty() && field.cellSize() == 0 && !declared)) {
            return null;
        }
        return new SpatialField(
                new AspectField(component, path, number, 1),
                field,
                figure,
                figure == Figure.RADIUS ? Origin.ENTITY : origin,
                axis,
                figure.isList() && point == null,
                field.cellSize(),
                declared);
    }

    /** Null if a value of this kind cannot have this form. */
    private @Nullable Figure figureOf(Spatial.Form form, Kind kind) {
        Kind bare = schema.bare(kind);
        if (bare instanceof Kind.ListOf list) {
            if (axisOf(list.item()) == null && !KindQueries.isNumber(schema.bare(list.item()))) {
                return null;
            }
            return switch (form) {
                case POINT -> Figure.POINTS;
                case PATH -> Figure.PATH;
                case LOOP -> Figure.LOOP;
                case AREA -> Figure.POLYGON;
                default -> null;
            };
        }
        TypeDef type = struct(bare);
        return switch (form) {
            case POINT -> axisOf(bare) == null ? null : Figure.POINT;
            case RADIUS -> KindQueries.isNumber(bare) ? Figure.RADIUS : null;
            case AREA ->
                hasNumbers(type, "x", "y", "width", "height")
                        ? Figure.RECTANGLE
                        : hasNumbers(type, "x", "y", "radius") ? Figure.CIRCLE : null;
            default -> null;
        };
    }

    /** What a point's keys start with; null if the kind is no point. LDtk's points have {@code cx} and {@code cy}. */
    private @Nullable String axisOf(Kind kind) {
        TypeDef type = struct(kind);
        return hasNumbers(type, "x", "y") ? "" : hasNumbers(type, "cx", "cy") ? "c" : null;
    }

    private boolean hasNumbers(@Nullable TypeDef type, String... names) {
        return type != null
                && Stream.of(names)
                        .map(type::field)
                        .allMatch(field -> field != null && KindQueries.isNumber(schema.bare(field.kind())));
    }

    private @Nullable TypeDef struct(Kind kind) {
        TypeDef type = KindQueries.typeOf(schema, schema.bare(kind));
        return type != null && type.form() == TypeDef.Form.STRUCT ? type : null;
    }
}
