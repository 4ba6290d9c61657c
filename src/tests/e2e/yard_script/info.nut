class YardInfo extends GSInfo {
	function GetAuthor() { return "OpenTTD 3D"; }
	function GetName() { return "Yard"; }
	function GetShortName() { return "3DYD"; }
	function GetDescription() { return "Builds infrastructure to look at."; }
	function GetVersion() { return 1; }
	function GetAPIVersion() { return "14"; }
	function GetDate() { return "2024-05-03"; }
	function CreateInstance() { return "Yard"; }
}

RegisterGS(YardInfo());
