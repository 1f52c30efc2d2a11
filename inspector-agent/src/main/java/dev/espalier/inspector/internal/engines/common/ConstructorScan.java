package dev.espalier.inspector.internal.engines.common;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Reads a class's constructor without arguments, and all that it calls, to tell whether it only fills the new object.
 * Such a constructor can be run to learn the defaults. One that counts, registers, draws a random number or loads a
 * texture cannot, and neither can one that the scan is unsure about.
 */
public final class ConstructorScan {
    private static final int MAX_METHODS = 200;

    /** Library classes whose methods change nothing but the objects that they are given. */
    private static final Pattern PLAIN = Pattern.compile("\\[.*"
            + "|java/lang/(Object|Enum|Record|String|StringBuilder|Math|Boolean|Character|Byte|Short|Integer|Long"
            + "|Float|Double)"
            + "|java/(math/.*|time/Duration)"
            + "|java/util/(\\w*(List|Set|Map|Deque|Queue)|Arrays|Collections?|Objects|Optional)"
            + "|com/badlogic/gdx/(math/.*|graphics/Color|utils/(\\w*(Array|Map|Set|Queue)|Bits))"
            + "|com/badlogic/gdx/graphics/g2d/(TextureRegion|Sprite)"
            + "|com/artemis/(Component|PooledComponent|utils/\\w*Bag)"
            + "|com/github/quillraven/fleks/(Entity(Ref)?(\\$Companion)?|collection/MutableEntityBag)"
            + "|kotlin/(jvm/internal/Intrinsics|(collections|enums)/.*)");

    private static final Pattern RANDOM = Pattern.compile("andom|shuffle");

    /** What a static initialiser may call as well. The engine has seen the class, so its type is registered already. */
    private static final Set<String> AT_INITIALISATION = Set.of(
            "com/badlogic/ashley/core/ComponentMapper.getFor",
            "com/github/quillraven/fleks/ComponentType.<init>",
            "com/github/quillraven/fleks/ComponentKt.entityTagOf",
            "java/lang/Class.desiredAssertionStatus");

    private final Class<?> type;
    private final Set<String> scanned = new HashSet<>();
    private boolean harmless = true;

    /** Whether an object of the game's has been read from a static field, after which nothing may be changed. */
    private boolean shared;

    private ConstructorScan(Class<?> type) {
        this.type = type;
    }

    static boolean isHarmless(Class<?> type) {
        ConstructorScan scan = new ConstructorScan(type);
        try {
            scan.call(Type.getInternalName(type), "<init>", "()V", false);
            return scan.harmless;
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError unreadable) {
            return false;
        }
    }

    /** Whether a static field of a class can be read though the game may not have initialised the class yet. */
    public static boolean initialisesHarmlessly(Class<?> type) {
        ConstructorScan scan = new ConstructorScan(type);
        try {
            scan.initialise(type);
            return scan.harmless;
        } catch (IOException | RuntimeException | LinkageError unreadable) {
            return false;
        }
    }

    private Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name.replace('/', '.'), false, type.getClassLoader());
    }

    private void call(String owner, String name, String descriptor, boolean initialising)
            throws IOException, ClassNotFoundException {
        if (RANDOM.matcher(owner + name).find()) {
            harmless = false;
        } else if (!PLAIN.matcher(owner).matches()
                && !(initialising && AT_INITIALISATION.contains(owner + "." + name))) {
            Class<?> declared = load(owner);
            initialise(declared);
            if (!scan(declared, name, descriptor, initialising)) {
                Class<?> parent = declared.getSuperclass();
                if (parent == null || name.equals("<init>")) {
                    harmless = false;
                } else {
                    call(Type.getInternalName(parent), name, descriptor, initialising);
                }
            }
        }
    }

    private void initialise(Class<?> used) throws IOException {
        for (Class<?> at = used;
                at != null && !PLAIN.matcher(Type.getInternalName(at)).matches();
                at = at.getSuperclass()) {
            boolean before = shared;
            shared = false;
            scan(at, "<clinit>", "()V", true);
            shared = before;
        }
    }

    /** Whether the class declares the method. */
    private boolean scan(Class<?> owner, String name, String descriptor, boolean initialising) throws IOException {
        String key = owner.getName() + "." + name + descriptor;
        harmless &= scanned.size() < MAX_METHODS;
        if (!harmless || !scanned.add(key)) {
            return true;
        }
        boolean[] found = {false};
        try (InputStream bytes = owner.getResourceAsStream("/" + Type.getInternalName(owner) + ".class")) {
            ClassVisitor methods = new MethodsVisitor(null, (access, each, eachDescriptor, next) -> {
                if (!each.equals(name) || !eachDescriptor.equals(descriptor)) {
                    return null;
                }
                found[0] = true;
                harmless &= (access & (Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)) == 0;
                return new Instructions(owner, initialising);
            });
            new ClassReader(bytes).accept(methods, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        }
        if (!found[0]) {
            scanned.remove(key);
        }
        return found[0];
    }

    private final class Instructions extends MethodVisitor {
        private final Class<?> current;
        private final boolean initialising;

        Instructions(Class<?> current, boolean initialising) {
            super(Opcodes.ASM9);
            this.current = current;
            this.initialising = initialising;
        }

        @Override
        public void visitInsn(int opcode) {
            harmless &= !(shared && opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            try {
                boolean own = initialising && owner.equals(Type.getInternalName(current));
                if (opcode == Opcodes.PUTSTATIC) {
                    harmless &= own;
                } else if (opcode == Opcodes.PUTFIELD) {
                    harmless &= !shared || load(owner).isAssignableFrom(type);
                } else if (opcode == Opcodes.GETSTATIC
                        && !own
                        && !PLAIN.matcher(owner).matches()) {
                    initialise(load(owner));
                    shared |= isMutable(Type.getType(descriptor));
                }
            } catch (IOException | ClassNotFoundException e) {
                harmless = false;
            }
        }

        private boolean isMutable(Type field) throws ClassNotFoundException {
            if (field.getSort() != Type.OBJECT) {
                return field.getSort() == Type.ARRAY;
            }
            Class<?> declared = load(field.getInternalName());
            return declared != String.class && !declared.isEnum();
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            harmless &= !shared || name.equals("<init>") || name.equals("cpy");
            try {
                // A call on the new object goes to its own class, which may override the method.
                boolean onItself = opcode == Opcodes.INVOKEVIRTUAL
                        && !PLAIN.matcher(owner).matches()
                        && load(owner).isAssignableFrom(type);
                call(onItself ? Type.getInternalName(type) : owner, name, descriptor, initialising);
            } catch (IOException | ClassNotFoundException e) {
                harmless = false;
            }
        }
    }
}
