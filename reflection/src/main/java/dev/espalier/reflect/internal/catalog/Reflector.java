package dev.espalier.reflect.internal.catalog;

import static dev.espalier.reflect.internal.library.Libraries.isPlatform;

import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.internal.access.Fields;
import dev.espalier.reflect.internal.library.Libraries;
import dev.espalier.reflect.internal.library.LibraryContainer;
import dev.espalier.reflect.internal.model.ArrayModel;
import dev.espalier.reflect.internal.model.AssetModel;
import dev.espalier.reflect.internal.model.CodecModel;
import dev.espalier.reflect.internal.model.Coded;
import dev.espalier.reflect.internal.model.CollectionModel;
import dev.espalier.reflect.internal.model.Containers;
import dev.espalier.reflect.internal.model.EnumModel;
import dev.espalier.reflect.internal.model.ForeignHandleModel;
import dev.espalier.reflect.internal.model.HandleModel;
import dev.espalier.reflect.internal.model.JdkValues;
import dev.espalier.reflect.internal.model.LibraryContainerModel;
import dev.espalier.reflect.internal.model.MapModel;
import dev.espalier.reflect.internal.model.Model;
import dev.espalier.reflect.internal.model.OpaqueModel;
import dev.espalier.reflect.internal.model.OptionalModel;
import dev.espalier.reflect.internal.model.ScalarModel;
import dev.espalier.reflect.internal.model.SealedModel;
import dev.espalier.reflect.internal.model.StandInModel;
import dev.espalier.reflect.internal.model.StructModel;
import dev.espalier.reflect.internal.tree.ForeignEntities;
import dev.espalier.reflect.internal.tree.HandleType;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds the models of a type and of every type that it reaches, and publishes them to the catalog together. */
final class Reflector {
    private static final Settings UNCONFIGURED = new Settings();

    /** Stops the recursion for a generic type that contains ever larger uses of itself. */
    private static final int MAX_TYPE_DEPTH = 8;

    private final Catalogs catalogs;
    private final Catalog catalog;
    private final @Nullable ForeignEntities foreign;
    private final Map<Class<?>, Settings> settings;
    private final Map<JavaType, Entry> added = new LinkedHashMap<>();
    private final Map<String, Entry> addedNames = new HashMap<>();

    Reflector(Catalogs catalogs, Catalog catalog, Map<Class<?>, Settings> settings, @Nullable ForeignEntities foreign) {
        this.catalogs = catalogs;
        this.foreign = foreign;
        this.catalog = catalog;
        this.settings = settings;
    }

    Entry register(JavaType type) {
        Entry known = catalog.get(type);
        if (known != null) {
            return known;
        }
        Entry entry = entry(type);
        catalog.publish(added.values());
        return entry;
    }

    /** The model of an object that was found inside another. A collection or an array gets no entry. */
    Model registerPart(JavaType type) {
        Model model = model(type);
        if (model instanceof ScalarModel || model instanceof HandleModel || model instanceof ForeignHandleModel) {
            model = entry(type).model();
        }
        if (!added.isEmpty()) {
            catalog.publish(added.values());
        }
        return model;
    }

    Model unsavable(JavaType type) {
        return settled(new OpaqueModel(type.raw(), false), type);
    }

    /** The entry of any type. A type that fields describe inline, such as a box, gets an entry only from this call. */
    private Entry entry(JavaType type) {
        Model model = model(type);
        Entry entry = known(type);
        return entry != null ? entry : add(type, ScalarModel.required(model));
    }

    private @Nullable Entry known(JavaType type) {
        Entry entry = catalog.get(type);
        return entry != null ? entry : added.get(type);
    }

    private Settings settingsOf(Class<?> type) {
        catalog.consult(type);
        return settings.getOrDefault(type, UNCONFIGURED);
    }

    private Hints hintsOf(Class<?> type) {
        return new Hints(type, settingsOf(type).hints);
    }

    private Model model(JavaType type) {
        Entry known = known(type);
        if (known != null && known.model().kind() instanceof Kind.Named) {
            return known.model();
        }
        Class<?> raw = type.raw();
        Settings own = settingsOf(raw);
        CodecModel.Codec codec = own.codec != null ? own.codec : Coded.Reader.codecOf(raw);
        if (own.assets != null || codec != null) {
            if (!type.equals(JavaType.of(raw))) {
                return model(JavaType.of(raw));
            }
            Model model = own.assets != null
                    ? new AssetModel(raw, nameOf(type), own.assets)
                    : new CodecModel(raw, new Kind.Named(nameOf(type)), Objects.requireNonNull(codec));
            return add(type, model).model();
        }
        boolean leftOut = hintsOf(raw).isOpaque();
        Model model = leftOut || type.depth() > MAX_TYPE_DEPTH ? null : structured(type);
        model = model == null ? new OpaqueModel(raw, leftOut) : model;
        model.relinkWith(own.relinkHook);
        return settled(model, type);
    }

    private Model settled(Model model, JavaType type) {
        model.findSubtypesWith(new SubtypeFinder(catalogs, type));
        if (foreign != null) {
            model.markForeign();
        }
        return model;
    }

    private @Nullable Model structured(JavaType type) {
        Class<?> raw = type.raw();
        Model scalar = ScalarModel.of(raw);
        if (scalar != null) {
            return scalar;
        }
        if (raw.isAnnotationPresent(HandleType.class)) {
            return new HandleModel(raw);
        }
        if (foreign != null && foreign.entityClass().isAssignableFrom(raw)) {
            return new ForeignHandleModel(raw, foreign);
        }
        if (raw == Value.class) {
            return CodecModel.untyped();
        }
        if (raw.isArray()) {
            return new ArrayModel(raw, item(type, 0));
        }
        if (raw.isEnum()) {
            return add(type, enumeration(type)).model();
        }
        if (JdkValues.has(raw)) {
            return add(type, JdkValues.model(raw, nameOf(type))).model();
        }
        if ((isPlatform(raw) && !Libraries.isPlatformData(raw)) || Containers.supports(raw, Object.class)) {
            return platform(type);
        }
        LibraryContainer container = LibraryContainer.of(raw);
        JavaType base = type.asLibraryContainer();
        if (container != null && !base.extendsLibraryContainer()) {
            List<Model> parts = new ArrayList<>();
            int argument = 0;
            for (Class<?> part : container.shape().parts()) {
                parts.add(part.isPrimitive() ? model(JavaType.of(part)) : item(base, argument++));
            }
            return LibraryContainerModel.of(raw, container.shape(), parts);
        }
        Class<?> extended = Containers.baseOf(raw);
        if (Libraries.isClosed(raw) && !Libraries.admitsData(raw) && (extended == null || extended == raw)) {
            return null;
        }
        return Modifier.isAbstract(raw.getModifiers()) ? sealed(type) : struct(type, extended);
    }

    /** Read from its fields, since asking for the constants would run the enum's initialiser. */
    private Model enumeration(JavaType type) {
        List<String> names = new ArrayList<>();
        Map<String, String> former = new TreeMap<>();
        for (Field field : type.raw().getDeclaredFields()) {
            if (field.isEnumConstant()) {
                names.add(field.getName());
                new Hints(field, null).formerNames().forEach(name -> former.put(name, field.getName()));
            }
        }
        former.putAll(settingsOf(type.raw()).formerConstants);
        return new EnumModel(type.raw(), nameOf(type), names, former);
    }

    private Model item(JavaType container, int position) {
        return ScalarModel.required(model(container.argument(position)));
    }

    private @Nullable Model platform(JavaType type) {
        Class<?> raw = type.raw();
        if (raw == Optional.class) {
            return new OptionalModel(model(type.argument(0)));
        }
        if (raw == Class.class) {
            SubtypeFinder bound = new SubtypeFinder(catalogs, type.argument(0));
            return add(type, JdkValues.ofClass(nameOf(type), name -> bound.find(name, name)))
                    .model();
        }
        Class<?> standIn = StandInModel.recordFor(raw);
        if (standIn != null) {
            Model record = model(new JavaType(standIn, type.arguments()));
            // The record's parts may have led back to this type.
            Entry known = known(type);
            return known != null
                    ? known.model()
                    : add(type, new StandInModel(raw, nameOf(type), record)).model();
        }
        if (Containers.supports(raw, type.argument(0).raw())) {
            return container(raw, type);
        }
        return raw == Object.class
                        || raw == Number.class
                        || raw == Enum.class
                        || raw == Record.class
                        || raw.isInterface()
                ? sealed(type)
                : null;
    }

    private Model container(Class<?> raw, JavaType type) {
        return Map.class.isAssignableFrom(raw)
                ? new MapModel(raw, item(type.as(Map.class), 0), item(type.as(Map.class), 1))
                : new CollectionModel(raw, item(type.as(Collection.class), 0));
    }

    private Model sealed(JavaType type) {
        SealedModel model = new SealedModel(type.raw(), nameOf(type));
        add(type, model);
        Set<SealedModel.Permitted> cases = new LinkedHashSet<>();
        if (type.raw().isSealed() && !isPlatform(type.raw())) {
            collectCases(type, cases);
        }
        model.complete(List.copyOf(cases));
        return model;
    }

    private void collectCases(JavaType type, Set<SealedModel.Permitted> cases) {
        for (Class<?> permitted : type.raw().getPermittedSubclasses()) {
            JavaType option = type.subtype(permitted);
            if (permitted.isEnum() || !Modifier.isAbstract(permitted.getModifiers())) {
                Entry entry = entry(option);
                cases.add(new SealedModel.Permitted(entry.name(), entry.hints().formerNames(), entry.model()));
            }
            if (permitted.isSealed() && !permitted.isEnum()) {
                collectCases(option, cases);
            }
        }
    }

    /** @param extended the collection that the class extends, if any, whose items are stored in place of its fields */
    private @Nullable Model struct(JavaType type, @Nullable Class<?> extended) {
        Class<?> raw = type.raw();
        Map<Field, JavaType> fields = new LinkedHashMap<>();
        StructModel model;
        try {
            for (Field field : Fields.of(raw)) {
                Class<?> owner = field.getDeclaringClass();
                boolean closed = isPlatform(owner) && !Libraries.isPlatformData(owner);
                // An abstract collection of the JDK has only counters and caches.
                if (extended != null
                        ? owner.isAssignableFrom(extended)
                        : closed && owner.getName().startsWith("java.util.Abstract")) {
                    continue;
                }
                if (closed || !field.trySetAccessible()) {
                    return null;
                }
                fields.put(field, type.resolve(field.getGenericType()));
            }
            model = new StructModel(raw, nameOf(type), settingsOf(raw).defaultValue, extended);
        } catch (LinkageError | TypeNotPresentException e) {
            // The class mentions one that is not on the class path.
            return null;
        }
        if (raw.isHidden() || !model.canBeMade()) {
            return null;
        }
        add(type, model);
        List<StructModel.Member> members = new ArrayList<>();
        List<Field> unstored = new ArrayList<>();
        fields.forEach((field, fieldType) -> {
            if (Modifier.isTransient(field.getModifiers()) || (field.isSynthetic() && !ClassFiles.isCaptured(field))) {
                unstored.add(field);
            } else {
                members.add(member(field, fieldType, raw, fields.keySet()));
            }
        });
        if (extended != null) {
            boolean taken = members.stream().anyMatch(member -> member.name().equals("items"));
            members.add(new StructModel.Member(
                    taken ? "super_items" : "items",
                    List.of(),
                    null,
                    contents(type.as(extended)),
                    Value.struct().build()));
        }
        model.complete(members, unstored);
        return model;
    }

    /** The model of the items of a class that extends this collection. */
    private Model contents(JavaType base) {
        LibraryContainer library = LibraryContainer.of(base.raw());
        if (library == null) {
            Class<?> like = Containers.contentsClassOf(base.raw());
            return model(base.as(Map.class.isAssignableFrom(like) ? Map.class : Collection.class)
                    .subtype(like));
        }
        List<JavaType> parts = new ArrayList<>();
        int argument = 0;
        for (Class<?> part : library.shape().parts()) {
            parts.add(part.isPrimitive() ? JavaType.of(Fields.boxed(part)) : base.argument(argument++));
        }
        return model(new JavaType(library.shape().like(), parts));
    }

    private StructModel.Member member(Field field, JavaType type, Class<?> owner, Set<Field> siblings) {
        Hints hints = new Hints(field, settingsOf(owner).fields.get(field.getName()));
        Model content = hints.isOpaque() ? settled(new OpaqueModel(type.raw(), true), type) : content(field, type);
        Value.Struct written = hints.written();
        if (type.mentions(Libraries::isColor) && !hints.isOpaque()) {
            written = written.with("color", Value.of(true));
        }
        if (!hints.isOpaque() && type.hasBoxedItems()) {
            written = written.with("nullItems", Value.of(true));
        }
        boolean hidden = siblings.stream()
                .anyMatch(other -> other.getName().equals(field.getName())
                        && !other.getDeclaringClass().isAssignableFrom(field.getDeclaringClass())
                        && (foreign != null || hides(other, owner)));
        String name = (hidden ? field.getDeclaringClass().getSimpleName() + "_" : "")
                + field.getName().replaceFirst("^\\$", "_");
        return new StructModel.Member(hints.nameOr(name), hints.formerNames(), field, content, written);
    }

    /** Whether a subclass's field takes its name in files too. */
    private boolean hides(Field field, Class<?> owner) {
        Hints hints = new Hints(field, settingsOf(owner).fields.get(field.getName()));
        return !Modifier.isTransient(field.getModifiers())
                && hints.nameOr(field.getName()).equals(field.getName());
    }

    private Model content(Field field, JavaType type) {
        if (foreign == null || !foreign.holdsIds(field)) {
            return model(type);
        }
        Class<?> raw = type.raw();
        Model id = new ForeignHandleModel(int.class, foreign);
        id.findSubtypesWith(new SubtypeFinder(catalogs, JavaType.of(int.class)));
        LibraryContainer bag = LibraryContainer.of(raw);
        if (bag != null && bag.shape().parts().equals(List.of(int.class))) {
            return settled(LibraryContainerModel.of(raw, bag.shape(), List.of(id)), type);
        }
        return raw == int.class ? id : raw == int[].class ? settled(new ArrayModel(raw, id), type) : model(type);
    }

    private Entry add(JavaType type, Model model) {
        Settings own = settingsOf(type.raw());
        Entry entry =
                new Entry(catalog, type, nameOf(type), settled(model, type), hintsOf(type.raw()), own.defaultValue);
        Entry rival = holderOf(entry.name());
        if (rival != null) {
            throw new IllegalArgumentException("two types are named " + entry.name() + ": "
                    + rival.type().raw().getName() + " and " + type.raw().getName() + "; give one another stored name");
        }
        if (model.kind() instanceof Kind.Named && !(Kind.parse(entry.name()) instanceof Kind.Named)) {
            throw new IllegalArgumentException(
                    type.raw().getName() + " cannot be named " + entry.name() + ", which is a field kind");
        }
        model.relinkWith(own.relinkHook);
        entry.migrations().putAll(MigrationSteps.of(type.raw(), entry.hints().version(), own));
        added.put(type, entry);
        addedNames.put(entry.name(), entry);
        if (!isPlatform(type.raw()) || !own.actions.isEmpty()) {
            addActions(entry, own);
        }
        return entry;
    }

    private @Nullable Entry holderOf(String name) {
        return addedNames.getOrDefault(name, catalog.get(name));
    }

    String nameOf(JavaType type) {
        String name = hintsOf(type.raw()).nameOr(javaName(type.raw())) + type.suffix();
        // Two uses of one generic class can have arguments with the same simple names.
        boolean taken = !type.suffix().isEmpty() && holderOf(name) != null;
        return taken ? name + Integer.toHexString(type.toString().hashCode()) : name;
    }

    private static String javaName(Class<?> type) {
        String canonical = type.getCanonicalName();
        if (canonical != null) {
            return canonical;
        }
        Class<?> outer = type.getEnclosingClass();
        if (outer == null || type.isAnonymousClass() || !type.getName().startsWith(outer.getName() + "$")) {
            return type.getTypeName();
        }
        // A local class is Outer$1Name, where the number tells it from others of that name.
        String number = type.getName()
                .substring(
                        outer.getName().length() + 1,
                        type.getName().length() - type.getSimpleName().length());
        return javaName(outer) + (number.isEmpty() ? "" : "." + number) + "." + type.getSimpleName();
    }

    private void addActions(Entry entry, Settings own) {
        List<Method> methods;
        try {
            methods = Methods.of(entry.type().raw());
        } catch (LinkageError e) {
            // Some method mentions a class that is not on the class path; the fields are still of use.
            return;
        }
        for (Method method : methods) {
            if (method.isAnnotationPresent(EditorAction.class) || own.actions.containsKey(method.getName())) {
                Action rival = entry.actions().get(method.getName());
                if (rival == null) {
                    entry.actions().put(method.getName(), action(entry.type(), method, own));
                } else if (!Arrays.equals(rival.method().getParameterTypes(), method.getParameterTypes())) {
                    throw new IllegalArgumentException(
                            entry.name() + " has two editor actions named " + method.getName());
                }
            }
        }
    }

    private Action action(JavaType owner, Method method, Settings own) {
        method.trySetAccessible();
        List<Model> models = new ArrayList<>();
        List<Value> parameters = new ArrayList<>();
        for (Parameter parameter : method.getParameters()) {
            Hints hints = new Hints(parameter, null);
            Model model = model(owner.resolve(parameter.getParameterizedType()));
            models.add(model);
            parameters.add(Value.struct()
                    .put("name", hints.nameOr(parameter.getName()))
                    .put("kind", model.kind().toString())
                    .putAll(hints.written())
                    .build());
        }
        Value.Struct.Builder description = Value.struct()
                .put("name", method.getName())
                .putAll(new Hints(method, own.actions.get(method.getName())).written());
        if (!parameters.isEmpty()) {
            description.put("parameters", Value.items(parameters));
        }
        boolean replaces = owner.raw().isRecord() && method.getReturnType() == owner.raw();
        // Reflection reports void as an abstract class, and it must not be described as one.
        Model result = method.getReturnType() == void.class
                ? new OpaqueModel(void.class, true)
                : model(replaces ? owner : owner.resolve(method.getGenericReturnType()));
        return new Action(method, description.build(), models, result, replaces);
    }
}
