/// <summary>A character: its vital values, its slots, and the traps in its methods.</summary>
public partial class Body : MonoBehaviour
{
    private static readonly string[] LimbNames =
        ["Head", "UpTorso", "DownTorso", .. from side in "FB" from part in new[] { "UpArm", "DownArm", "Hand", "Thigh", "Crus", "Foot" } select part + side];

    public Limb[] limbs;
    public Transform[] slots;
    public Talker talker;
    public int charType;
    public bool sleeping;

    /// <summary>Both count how full it is.</summary>
    public float hunger, thirst;
    public float stamina = 100, energy = 100, temperature = 37, bloodOxygen = 100, bloodVolume = 100, brainHealth = 100, consciousness = 100;
    private float asleepAt = float.MaxValue;

    public bool alive => brainHealth > 0;

    public bool conscious => alive && consciousness > 30;

    public bool canTakeNap => energy < 35;

    public Item GetItem(int slot) => (Item)slots[slot].Children.FirstOrDefault()?.GetComponent(typeof(Item));

    public bool DoPickupCheck(Item item, bool noAlerts = false)
    {
        Vector3 at = transform.position, gap = item.transform.position - at;
        var clear = Enumerable.Range(0, 40).All(i => !WorldGeneration.world.IsSolid(at.x + gap.x * i / 40, at.y + gap.y * i / 40));
        var reaches = clear && gap.x * gap.x + gap.y * gap.y < 100;
        if (!reaches && !noAlerts) PlayerCamera.Disturbances.Add("alert");
        return reaches;
    }

    /// <summary>It fails in silence. Slots 0 and 1 are the hands, and 2 is the mouth.</summary>
    public void PickUpItem(Item item, int slot, bool force = false)
    {
        if (GetItem(slot) || !(force || DoPickupCheck(item)) || (item.Stats.HasTag("heavy") && slot > 1)) return;
        item.transform.parent = slots[slot];
        item.transform.localPosition = default;
    }

    public void DropItem(int slot)
    {
        if (GetItem(slot) is { } item) DropItem(item);
    }

    public void DropItem(Item item) => item.transform.parent = null;

    public void UseItem(Item item)
    {
        if (item.Stats.usable) item.Stats.useAction(this, item);
    }

    public void TakeANap()
    {
        if (!canTakeNap) return;
        PlayerCamera.main.ToggleWoundView();
        for (var slot = 0; slot < 3; slot++) DropItem(slot);
        asleepAt = Time.time + 2;
    }

    private void Awake()
    {
        limbs = [.. LimbNames.Select(it => new GameObject(it, this).AddComponent<Limb>())];
        slots = [.. Enumerable.Range(0, 6).Select(_ => new GameObject("Slot", this).transform)];
        talker = gameObject.AddComponent<Talker>();
        rb = gameObject.AddComponent<Rigidbody2D>();
        col = gameObject.AddComponent<BoxCollider2D>();
        col.edgeRadius = Edge;
        Resize();
    }

    private void Start()
    {
        hunger = thirst = 90;
        crouchAmount = 1;
    }

    private void Update()
    {
        if (Time.time > asleepAt)
        {
            sleeping = true;
            asleepAt = float.MaxValue;
        }
        consciousness = sleeping ? 10 : Math.Min(100, consciousness + 3 * Engine.Tick);
        UpdateStance();
    }
}

public class Limb : MonoBehaviour
{
    public float skinHealth = 100, muscleHealth = 100, bleedAmount, pain, bandageSlowAmount, skinHealAmount;
    public bool broken, dismembered;

    /// <summary>A bandage does nothing at once.</summary>
    private void Update()
    {
        float healed = Math.Min(skinHealAmount, 2 * Engine.Tick), slowed = Math.Min(bandageSlowAmount, Engine.Tick);
        skinHealAmount -= healed;
        skinHealth = Math.Min(100, skinHealth + healed);
        bandageSlowAmount -= slowed;
        bleedAmount = Math.Max(0, bleedAmount - slowed);
    }
}

public class Talker : MonoBehaviour
{
    private string currentString = "";

    public void Talk(string text, Limb limb = null, bool force = false, bool resetTalkTimer = false) => Talk([text], limb, force);

    public void Talk(List<string> lines, Limb limb = null, bool force = false, bool resetTalkTimer = false)
    {
        if (((Body)GetComponent(typeof(Body))).conscious) currentString = lines[0];
    }
}
