class PausingInfo extends GSInfo {
	function GetAuthor() { return "OpenTTD 3D"; }
	function GetName() { return "Pausing"; }
	function GetShortName() { return "3DPA"; }
	function GetDescription() { return "Pauses the game."; }
	function GetVersion() { return 1; }
	function GetAPIVersion() { return "14"; }
	function GetDate() { return "2024-05-03"; }
	function CreateInstance() { return "Pausing"; }
}

RegisterGS(PausingInfo());
