class PlaygroundInfo extends GSInfo {
	function GetAuthor() { return "OpenTTD 3D"; }
	function GetName() { return "Playground"; }
	function GetShortName() { return "3DPG"; }
	function GetDescription() { return "Builds what the tests play with."; }
	function GetVersion() { return 1; }
	function GetAPIVersion() { return "14"; }
	function GetDate() { return "2024-05-03"; }
	function CreateInstance() { return "Playground"; }
}

RegisterGS(PlaygroundInfo());
